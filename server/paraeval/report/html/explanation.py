"""The page for one segment's explanation."""

from pathlib import Path

from paraeval.report import marking
from paraeval.report.html.matches import packed_matches, packed_spans, tiers_in
from paraeval.report.html.pages import TEMPLATES, write_page
from paraeval_client.results.scores import Explanation


def write_explanation(path: Path, explanation: Explanation) -> None:
    order = marking.reference_order(explanation)
    sections = {index: marking.against(explanation, index) for index in order}
    losses = {index: marking.losses(own, index) for index, own in sections.items()}
    matches = {index: packed_matches(own, index) for index, own in sections.items()}
    data = {
        index: {"matches": matches[index]}
        | {side: _text_data(own, index, side, losses[index]) for side in marking.SIDES}
        for index, own in sections.items()
        if not own.claims
    }
    write_page(
        path,
        TEMPLATES / "explanation.html",
        data,
        explanation=explanation,
        sections=sections,
        losses=losses,
        shown_tiers=tiers_in(matches.values()),
        marking=marking,
    )


def _text_data(own: Explanation, index: int, side: str, losses: list[marking.Loss]) -> object:
    text = own.hypothesis if side == "hypothesis" else own.references[index]
    words = [word for word in own.words if word.side == side]
    places = packed_spans(text, (word.span for word in words))
    costliest = [loss.spans[side] for loss in losses[: marking.COSTLIEST] if side in loss.spans]
    return {
        "text": text,
        "words": [
            place | {"credit": word.credit, "why": marking.why(word)}
            for place, word in zip(places, words, strict=True)
        ],
        "costliest": packed_spans(text, costliest),
    }
