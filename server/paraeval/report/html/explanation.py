"""The page for one segment's explanation."""

from pathlib import Path

from paraeval.report.html.matches import packed_matches, tiers_in
from paraeval.report.html.notes import NOTES
from paraeval.report.html.pages import TEMPLATES, write_page
from paraeval.report.marking import claim_groups, claim_pieces, reference_label, verdict_label
from paraeval_client.results.scores import Explanation


def write_explanation(path: Path, explanation: Explanation) -> None:
    shown = range(0 if explanation.claims else len(explanation.references))
    matches = [packed_matches(explanation, index) for index in shown]
    noted = {note for word in explanation.words for note in word.notes}
    write_page(
        path,
        TEMPLATES / "explanation.html",
        {
            "hypothesis": explanation.hypothesis,
            "references": explanation.references,
            "matches": matches,
        },
        explanation=explanation,
        metric=explanation.signature.partition("|")[0],
        reference_labels=[reference_label(explanation, index) for index in shown],
        shown_tiers=tiers_in(matches),
        notes={note: meaning for note, meaning in NOTES.items() if note in noted},
        claim_groups=claim_groups(explanation),
        claim_pieces=claim_pieces,
        verdict_label=verdict_label,
    )
