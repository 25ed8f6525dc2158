"""The problems that `analyse` takes from the neural metrics."""

import pytest

import paraeval

pytestmark = pytest.mark.torch


def found(metric, hypotheses, reference, **options):
    references = [reference] * len(hypotheses)
    analysis = paraeval.analyse(
        systems={"a": hypotheses}, references=references, metrics=[metric], **options
    )
    return {(each.segment, each.kind): each for each in analysis.systems[0].findings}


def test_error_spans():
    reference = "The government raised taxes on cars last year."
    faults = found(
        "paraeval-mt-deep", [reference.replace("taxes", "bananas"), reference], reference
    )
    assert list(faults) == [(1, "error_span")]
    assert "bananas" in faults[1, "error_span"].hypothesis[0].text


def test_the_model_confirms_a_doubtful_finding_and_does_not_list_it_again():
    texts = ["The mayor did not attend the meeting."], "The mayor was present at the talks."
    assert found("chrf", *texts) == {}
    assert found("chrf", *texts, doubtful=True)[1, "negation"].is_doubtful
    confirmed = found("paraeval-mt-deep", *texts)
    assert list(confirmed) == [(1, "negation")]
    assert not confirmed[1, "negation"].is_doubtful


def test_the_model_does_not_confirm_a_rewording():
    texts = ["She did not comment on the sale."], "She declined to comment on the sale."
    assert found("chrf", *texts, doubtful=True)[1, "negation"].is_doubtful
    assert found("paraeval-mt-deep", *texts) == {}


def test_without_references_the_model_finds_a_wrong_word():
    source, right = "Die Regierung hat die Steuern erhöht.", "The government has raised taxes."
    [system] = paraeval.analyse(
        systems={"a": [right, right.replace("taxes", "bananas")]},
        sources=[source] * 2,
        metrics=["paraeval-qe"],
        language="en",
    ).systems
    [finding] = system.findings
    assert (finding.segment, finding.kind, finding.reference) == (2, "error_span", [])
    assert "bananas" in finding.hypothesis[0].text


def test_statements_that_a_summary_leaves_out():
    reference = "A blaze destroyed a furniture plant in Leeds. The owner will retire."
    faults = found("paraeval-summ-deep", [reference[:45], reference], reference)
    assert list(faults) == [(1, "missing_content")]
    assert "retire" in faults[1, "missing_content"].reference[0].text
