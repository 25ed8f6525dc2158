"""What a metric itself points out: error spans, and claims without support."""

from paraeval.studies.analyse.problems.faults import MOST_SPANS, Fault, overlaps, quoted
from paraeval_client.results.scores import Explanation

KINDS_BY_METRIC = {
    "paraeval-mt-deep": "error_span",
    "paraeval-qe": "error_span",
    "faithfulness": "unsupported_claim",
    "faithfulness-deep": "unsupported_claim",
    "paraeval-summ-deep": "missing_content",
}
_LIKELY_IN_ENGLISH, _LIKELY = 0.65, 0.55
"""The least probability of a sure error. The multilingual model gives lower ones."""


def add_errors(faults: dict[str, Fault], explanation: Explanation, language: str) -> None:
    """A model's likely errors confirm a segment's doubtful faults. The rest make one of its own."""
    first = _first_reference(explanation)
    least = _LIKELY_IN_ENGLISH if language == "en" and first is not None else _LIKELY
    errors = sorted(explanation.errors, key=lambda error: -error.probability)
    likely = [error.span for error in errors if error.probability >= least]
    wrong = [error.span for error in errors if error.side == "hypothesis"]
    lost = [e.span for e in errors if e.side == "reference" and e.reference_index == first]
    for kind, fault in faults.items():
        at_fault, spans = (fault.hypothesis, wrong) if fault.hypothesis else (fault.reference, lost)
        if overlaps(at_fault, [span for span in spans if span in likely]):
            faults[kind] = fault._replace(is_sure=True)
        wrong = [span for span in wrong if not overlaps([span], fault.hypothesis)]
        lost = [span for span in lost if not overlaps([span], fault.reference)]
    wrong, lost = ([each for each in own if each in likely] or own for own in (wrong, lost))
    if wrong:
        note, is_sure = f"probably errs in {quoted(*wrong)}", wrong[0] in likely
        faults["error_span"] = Fault(note, wrong[:MOST_SPANS], [], is_sure)
    elif lost:
        note, is_sure = f"leaves out {quoted(*lost)}", lost[0] in likely
        faults["error_span"] = Fault(note, [], lost[:MOST_SPANS], is_sure)


def add_claims(faults: dict[str, Fault], explanation: Explanation, kind: str) -> None:
    """Claims on which the metric is uncertain make a doubtful fault."""
    side = "hypothesis" if kind == "unsupported_claim" else "reference"
    claims = [own for own in explanation.claims if own.side == side and own.verdict != "supported"]
    if not (claims := [own for own in claims if own.verdict != "uncertain"] or claims):
        return
    spans, is_sure = [claim.span for claim in claims], claims[0].verdict != "uncertain"
    if side == "reference":
        wanted = [c.span for c in claims if c.reference_index == _first_reference(explanation)]
        faults[kind] = Fault(f"leaves out {quoted(*spans)}", [], wanted[:MOST_SPANS], is_sure)
        return
    note = f"claims {quoted(*spans)}"
    if details := [span for claim in claims for span in claim.faults]:
        note += f"; the source does not support {quoted(*details)}"
    faults[kind] = Fault(note, spans[:MOST_SPANS], [], is_sure)


def _first_reference(explanation: Explanation) -> int | None:
    """A metric that reads no references has the source in their place."""
    texts = [] if explanation.references == [explanation.source] else explanation.references
    return next((at for at, text in enumerate(texts) if text.strip()), None)
