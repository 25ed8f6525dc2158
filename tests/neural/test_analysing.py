"""The problems that `analyse` takes from the neural metrics."""

import pytest

import paraeval

pytestmark = pytest.mark.torch


def found(metric, hypotheses, reference):
    references = [reference] * len(hypotheses)
    analysis = paraeval.analyse(systems={"a": hypotheses}, references=references, metrics=[metric])
    return {(each.segment, each.kind): each for each in analysis.systems[0].findings}


def test_error_spans():
    reference = "The government raised taxes on cars last year."
    faults = found(
        "paraeval-mt-deep", [reference.replace("taxes", "bananas"), reference], reference
    )
    assert list(faults) == [(1, "error_span")]
    assert "bananas" in faults[1, "error_span"].hypothesis[0].text


def test_statements_that_a_summary_leaves_out():
    reference = "A blaze destroyed a furniture plant in Leeds. The owner will retire."
    faults = found("paraeval-summ-deep", [reference[:45], reference], reference)
    assert list(faults) == [(1, "missing_content")]
    assert "retire" in faults[1, "missing_content"].reference[0].text
