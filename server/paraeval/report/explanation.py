"""An explanation in the terminal. Brackets and numbers say all that the colours do."""

import re
from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from paraeval.report import marking
from paraeval.report.marking import COSTLIEST, SIDES, Loss
from paraeval.report.scores import decimals, describe_details
from paraeval.report.screen import COLUMNS
from paraeval.report.terminal import console, plain, print_line, print_section, visible
from paraeval_client.results.scores import Claim, ErrorSpan, Explanation, Match, Span, WordCredit

_STYLES = {"literal": "green", "variant": "cyan", "similar": "blue", "word": "yellow"}
_OTHER_STYLE = "magenta"
_VERDICT_STYLES = {
    "supported": "green",
    "uncertain": "blue",
    "unsupported": "yellow",
    "contradicted": "red",
}
_LONGEST_WORDS, _LONGEST_REASONS = 18, 49
"""In columns."""


def print_explanation(
    explanation: Explanation, spec: str, width: int | None, *, is_detailed: bool
) -> None:
    print_line(f"{spec}  {explanation.score:.{decimals(spec, width)}f}")
    shows_details = is_detailed or not explanation.derivation
    details = describe_details(marking.telling_details(explanation)) if shows_details else ""
    for line in filter(None, [explanation.derivation, details, *marking.remarks(explanation)]):
        _print_wrapped(Text(), plain(line))
    for index in marking.reference_order(explanation)[: None if is_detailed else 1]:
        own = marking.against(explanation, index)
        if own.claims:
            _print_claims(own, index, is_detailed)
        else:
            _print_texts(own, index)
            _print_errors(own.errors)
            _print_losses(marking.losses(own, index))
            if is_detailed:
                _print_words(own.words)
    more = "For the rest, and the signature, add --details or --html FILE."
    print_line(f"\nsignature  {explanation.signature}" if is_detailed else f"\n{more}")


def _print_claims(explanation: Explanation, index: int, is_detailed: bool) -> None:
    other, measure = marking.reference_label(explanation, index), marking.claim_measure(explanation)
    other = other if len(explanation.references) > 1 else f"the {other}"
    # Where both texts are printed as claims, the evidence would only repeat them.
    has_units = any(claim.side == "reference" for claim in explanation.claims)
    for side, claims in groupby(explanation.claims, lambda claim: claim.side):
        title = f"Units of {other}" if side == "reference" else f"Claims, against {other}"
        print_line(f"\n{title}, each with its {measure}")
        for claim in claims:
            is_faulted = claim.verdict in ("unsupported", "contradicted") and not has_units
            _print_claim(claim, claim.evidence if is_detailed or is_faulted else [])


def _print_claim(claim: Claim, evidence: Sequence[Span]) -> None:
    style, line = _VERDICT_STYLES[claim.verdict], Text()
    for text, is_fault in marking.claim_pieces(claim):
        line.append(visible(f"[{text}]" if is_fault else text), style if is_fault else None)
    _print_wrapped(
        Text(f"{marking.verdict_label(claim):<12} {claim.probability:.2f}  ", style), line
    )
    for span in evidence:
        _print_wrapped(Text(f"{'>':>20} "), Text(visible(" ".join(span.text.split())), "dim"))


def _print_texts(explanation: Explanation, index: int) -> None:
    """A match that is not literal has a number, under which it is listed."""
    others = [match for match in explanation.matches if match.tier != "literal"]
    numbers = {match: number for number, match in enumerate(others, 1)}
    matches = sorted(explanation.matches, key=lambda match: match.credit)
    labels = "hypothesis", marking.reference_label(explanation, index)
    texts = explanation.hypothesis, explanation.references[index]
    print_line()
    for side, label, text in zip(SIDES, labels, texts, strict=True):
        marks = [(getattr(match, side), (match.tier, numbers.get(match, ""))) for match in matches]
        _print_wrapped(Text(f"{label:<12} "), _marked(text, marks))
    if others:
        listed = "; ".join(_match_text(match, number) for match, number in numbers.items())
        _print_wrapped(Text(f"{'matches':<12} "), plain(" ".join(listed.split())))


def _marked(text: str, marks: Sequence[tuple[Span, tuple[str, object]]]) -> Text:
    """Literal matches that only spaces part share their brackets."""
    literal = [span for span, (tier, _) in marks if tier == "literal"]
    starts, ends = {span.start for span in literal}, {span.end for span in literal}
    gaps = (Span(*gap.span(), gap[0]) for gap in re.finditer(" +", text))
    joints = [(gap, ("literal", "")) for gap in gaps if gap.start in ends and gap.end in starts]
    line = Text()
    for words, mark in marking.pieces(visible(text), [*joints, *marks]):
        if mark:
            line.append(f"[{words}]{mark[1]}", _STYLES.get(mark[0], _OTHER_STYLE))
        else:
            line.append(words)
    return line


def _match_text(match: Match, number: int) -> str:
    pair = f"{match.hypothesis.text} = {match.reference.text}"
    return f"{number} {pair} ({match.tier}, {match.credit:.2f})"


def _print_errors(errors: Sequence[ErrorSpan]) -> None:
    kinds = {"hypothesis": "error", "reference": "omission"}
    rows = [[kinds[e.side], e.span.text, e.severity, f"{e.probability:.2f}"] for e in errors]
    print_section(["likely", "words", "severity", "probability"], rows, labels=3)


def _print_losses(losses: Sequence[Loss]) -> None:
    rows = []
    for cost, reasons, spans in losses[:COSTLIEST]:
        words = [
            _clipped(spans[side].text, _LONGEST_WORDS) if side in spans else "" for side in SIDES
        ]
        rows.append([f"{cost:.4f}", *words, _clipped("; ".join(reasons[:2]), _LONGEST_REASONS)])
    if rest := losses[COSTLIEST:]:
        rows.append(
            [f"{sum(loss.cost for loss in rest):.4f}", "", "", f"and {len(rest):,} smaller"]
        )
    print_section(["cost", *SIDES, "why"], rows, labels=4)


def _print_words(words: Sequence[WordCredit]) -> None:
    rows = []
    for word in words:
        figures = f"{word.weight:.3f}", f"{word.credit:.2f}"
        rows.append([word.side, word.span.text, *figures, ", ".join(word.notes), marking.why(word)])
    header = ["side", "word", "weight", "credit", "notes", "credit lost"]
    print_section(header, rows, labels=2, remarks=2)


def _print_wrapped(label: Text, text: Text) -> None:
    output = console()
    room = max(min(output.width, COLUMNS) - len(label), _LONGEST_WORDS)
    for at, line in enumerate(text.wrap(output, room)):
        line.rstrip()
        output.print(Text.assemble(" " * len(label) if at else label, line))


def _clipped(text: str, columns: int) -> str:
    line = plain(" ".join(text.split()))
    line.truncate(columns, overflow="ellipsis")
    return line.plain
