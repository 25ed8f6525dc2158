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
_LIKELY_ERROR = 0.5


def add_predicted(faults: dict[str, Fault], kind: str, explanation: Explanation) -> None:
    """Add a segment's fault of this kind. A model's errors also confirm the doubtful faults."""
    # A metric that reads no references has the source in their place.
    texts = [] if explanation.references == [explanation.source] else explanation.references
    first = next((at for at, text in enumerate(texts) if text.strip()), None)
    if kind == "error_span":
        fault = _error_spans(faults, explanation, first)
    else:
        fault = _claims(
            "hypothesis" if kind == "unsupported_claim" else "reference", explanation, first
        )
    if fault:
        faults[kind] = fault._replace(
            hypothesis=fault.hypothesis[:MOST_SPANS], reference=fault.reference[:MOST_SPANS]
        )


def _error_spans(
    faults: dict[str, Fault], explanation: Explanation, first: int | None
) -> Fault | None:
    wrong = [each for each in explanation.errors if each.side == "hypothesis"]
    lost = [
        each.span
        for each in explanation.errors
        if (each.side, each.reference_index) == ("reference", first)
    ]
    likely = [
        each.span
        for each in wrong
        if each.severity == "major" and each.probability >= _LIKELY_ERROR
    ]
    for kind, fault in faults.items():
        if (
            overlaps(fault.hypothesis, [each.span for each in wrong])
            if fault.hypothesis
            else overlaps(fault.reference, lost)
        ):
            faults[kind] = fault._replace(is_sure=True)
    listed = [span for fault in faults.values() for span in fault.hypothesis]
    others = [each.span for each in wrong if not overlaps([each.span], listed)]
    if spans := [span for span in others if span in likely] or others:
        return Fault(f"probably errs in {quoted(*spans)}", spans, [], spans[0] in likely)
    listed = [span for fault in faults.values() for span in fault.reference]
    spans = [span for span in lost if not overlaps([span], listed)]
    return Fault(f"leaves out {quoted(*spans)}", [], spans, is_sure=False) if spans else None


def _claims(side: str, explanation: Explanation, first: int | None) -> Fault | None:
    claims = [
        each for each in explanation.claims if each.side == side and each.verdict != "supported"
    ]
    claims = [each for each in claims if each.verdict != "uncertain"] or claims
    if not claims:
        return None
    spans, is_sure = [claim.span for claim in claims], claims[0].verdict != "uncertain"
    if side == "reference":
        wanted = [claim.span for claim in claims if claim.reference_index == first]
        return Fault(f"leaves out {quoted(*spans)}", [], wanted, is_sure)
    note = f"claims {quoted(*spans)}"
    if details := [span for claim in claims for span in claim.faults]:
        note += f"; the source does not support {quoted(*details)}"
    return Fault(note, spans, [], is_sure)
