"""An explanation in the terminal. Brackets and numbers say all that the colours do."""

from collections.abc import Sequence

from rich.text import Text

from paraeval.report.marking import (
    Piece,
    claim_groups,
    claim_pieces,
    pieces,
    reference_label,
    verdict_label,
)
from paraeval.report.scores import decimals, describe_details
from paraeval.report.terminal import console, print_line, print_table, visible
from paraeval_client.results.scores import Claim, ErrorSpan, Explanation, Match, WordCredit

_LITERAL = "literal"
_STYLES = {_LITERAL: "green", "variant": "cyan", "similar": "blue", "word": "yellow"}
_OTHER_STYLE = "magenta"
_VERDICT_STYLES = {"supported": "green", "unsupported": "yellow", "contradicted": "red"}


def print_explanation(explanation: Explanation, spec: str, width: int | None) -> None:
    print_line(f"{spec}  {explanation.score:.{decimals(spec, width)}f}")
    print_line(describe_details(explanation.details))
    for title, claims in claim_groups(explanation).items():
        print_line(f"\n{title}")
        for claim in claims:
            _print_claim(claim)
    for index, reference in enumerate([] if explanation.claims else explanation.references):
        matches = [match for match in explanation.matches if match.reference_index == index]
        matches.sort(key=lambda match: (match.hypothesis.start, match.reference.start))
        print_line()
        _print_text("hypothesis", pieces(explanation.hypothesis, matches, "hypothesis"))
        _print_text(reference_label(explanation, index), pieces(reference, matches, "reference"))
        _print_errors([error for error in explanation.errors if error.reference_index == index])
        _print_matches(matches)
        _print_words([word for word in explanation.words if word.reference_index == index])
    print_line(f"\nsignature  {explanation.signature}")


def _print_claim(claim: Claim) -> None:
    style = _VERDICT_STYLES[claim.verdict]
    line = Text.assemble((f"{verdict_label(claim):<12} {claim.probability:.2f}  ", style))
    for text, is_fault in claim_pieces(claim):
        shown = visible(text).replace("\n", " ")
        line.append(f"[{shown}]" if is_fault else shown, style if is_fault else None)
    console().print(line)
    for span in claim.evidence:
        console().print(Text(f"{'>':>20} {visible(' '.join(span.text.split()))}", "dim"))


def _print_text(label: str, marked: Sequence[Piece]) -> None:
    line = Text(f"{label:<12} ")
    for text, match, number in marked:
        shown = visible(text).replace("\n", "\n" + " " * 13)
        if match is None:
            line.append(shown)
        else:
            suffix = "" if match.tier == _LITERAL else number
            line.append(f"[{shown}]{suffix}", _STYLES.get(match.tier, _OTHER_STYLE))
    console().print(line)


def _print_errors(errors: Sequence[ErrorSpan]) -> None:
    rows = [
        [
            "error" if error.side == "hypothesis" else "omission",
            error.span.text,
            error.severity,
            f"{error.probability:.2f}",
        ]
        for error in errors
    ]
    if rows:
        print_line()
        print_table(["likely", "words", "severity", "probability"], rows, labels=3)


def _print_matches(matches: Sequence[Match]) -> None:
    rows = [
        [
            str(number),
            match.tier,
            match.hypothesis.text,
            match.reference.text,
            f"{match.credit:.2f}",
        ]
        for number, match in enumerate(matches, 1)
    ]
    if rows:
        print_line()
        print_table(["", "tier", "hypothesis", "reference", "credit"], rows, labels=4)


def _print_words(words: Sequence[WordCredit]) -> None:
    rows = [
        [
            word.side,
            word.span.text,
            f"{word.weight:.3f}",
            f"{word.credit:.2f}",
            ", ".join(word.notes),
        ]
        for word in words
    ]
    if rows:
        print_line()
        print_table(["side", "word", "weight", "credit", "notes"], rows, labels=2, remarks=1)
