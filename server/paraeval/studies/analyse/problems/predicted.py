"""The problems that a metric itself points out: error spans, and claims without support."""

from collections.abc import Iterator

from paraeval.studies.analyse.problems.faults import Fault, quoted
from paraeval.studies.analyse.problems.texts import MOST_SPANS
from paraeval_client.results.scores import Explanation, Span

KINDS_BY_METRIC = {
    "paraeval-mt-deep": "error_span",
    "paraeval-qe": "error_span",
    "faithfulness": "unsupported_claim",
    "faithfulness-deep": "unsupported_claim",
    "paraeval-summ-deep": "missing_content",
}
_VERBS = {
    "error_span": "probably errs in",
    "unsupported_claim": "claims",
    "missing_content": "leaves out",
}


def predicted_fault(kind: str, explanation: Explanation) -> Fault | None:
    marked = list(_marked(kind, explanation))
    if not marked:
        return None
    first = next((at for at, text in enumerate(explanation.references) if text.strip()), 0)
    own = [span for span, side, _ in marked if side == "hypothesis"]
    wanted = [span for span, side, index in marked if side == "reference" and index == first]
    verb = _VERBS[kind if own else "missing_content"]
    note = f"{verb} {quoted(*own or [span for span, _, _ in marked])}"
    if faults := [span for claim in explanation.claims for span in claim.faults if own]:
        note += f"; the source does not support {quoted(*faults)}"
    return Fault(note, own[:MOST_SPANS], wanted[:MOST_SPANS])


def _marked(kind: str, explanation: Explanation) -> Iterator[tuple[Span, str, int]]:
    if kind == "error_span":
        yield from ((each.span, each.side, each.reference_index) for each in explanation.errors)
        return
    side = "hypothesis" if kind == "unsupported_claim" else "reference"
    for claim in explanation.claims:
        if claim.side == side and claim.verdict != "supported":
            yield claim.span, side, claim.reference_index
