"""The page of `explain`."""

import re

import pytest

import paraeval
from paraeval.report.html.explanation import write_explanation
from tests.pages.judged_summary import CLAIMS, SOURCE, SUMMARY, VERDICTS, judged_summary

TEXTS = ["-H", "Prices did not rise by 5 percent.", "-r", "Prices rose by 7 percent."]
HYPOTHESIS = "That year, the firm shut a plant and 500 people left."
REFERENCE = "The firm closed its factory last year after a long strike, and 300 people left."


@pytest.fixture(scope="module")
def explained():
    return paraeval.explain(hypothesis=HYPOTHESIS, references=["It rained.", REFERENCE])


@pytest.fixture
def opened(visit, tmp_path):
    def open_page(explanation, width=1280):
        write_explanation(tmp_path / "page.html", explanation)
        return visit(tmp_path / "page.html", width)

    return open_page


def defined(page):
    return set(page.locator("#definitions dt").all_text_contents())


def test_the_page_gives_the_derivation_and_defines_every_term_that_it_uses(opened, explained):
    page = opened(explained)
    assert page.inner_text("#derivation") == explained.derivation
    reasons = {reason for word in explained.words for reason in [*word.losses, *word.notes]}
    assert "changed number or measure" in reasons
    assert defined(page) == {
        *("precision", "recall", "f1", "weighted f", "recall share", "form"),
        *("weight", "credit", "notes", "cost", "credit lost"),
        *(reason.removeprefix("form: ") for reason in reasons),
    }


def test_the_reference_that_counts_is_named_and_comes_first(opened, explained):
    page = opened(explained)
    assert page.locator("h2").all_text_contents()[:2] == [
        "Against reference 2, which counts",
        "Against reference 1, which does not count",
    ]
    assert page.locator(".losses").count() == 1


def test_pointing_at_any_word_gives_its_own_credit_and_reasons(opened, explained):
    page, words = opened(explained), [w for w in explained.words if w.reference_index == 1]
    credits = {(word.side, word.span.text): f"{word.credit:.2f}" for word in words}
    assert credits["hypothesis", "year"] != credits["reference", "year"]
    for word in words:
        if word.span.text in ("year", "firm", "strike", "500"):
            marks = page.locator(".texts").first.locator(f"mark[data-side={word.side}]")
            marks.filter(has_text=word.span.text).hover()
            caption = page.inner_text("#caption")
            assert caption.startswith(word.span.text)
            assert f"credit {word.credit:.2f}" in caption
            for reason, loss in word.losses.items():
                assert ("form 0." if "form:" in reason else f"{reason} {loss:.3f}") in caption


def test_the_words_that_cost_most_are_marked_in_the_sentence(opened, explained):
    page = opened(explained)
    rows = [row.locator("td").all_text_contents() for row in page.locator(".losses tbody tr").all()]
    assert sum(float(row[0]) for row in rows) == pytest.approx(1 - explained.score, abs=1e-3)
    costliest = max(explained.words, key=lambda word: word.cost)
    assert rows[0][2] == costliest.span.text == "300"
    for column, text in enumerate(page.locator(".texts").first.locator("dd").all(), 1):
        marked = " ".join(text.locator(".fault").all_text_contents())
        assert sorted(marked.split()) == sorted(" ".join(row[column] for row in rows).split())


def test_a_heading_sorts_its_table_by_number(visit, write_page):
    table = visit(write_page("explain", *TEXTS)).locator(".words").first

    def sorted_weights():
        table.get_by_role("button", name="weight").click()
        return list(map(float, table.locator("td:nth-child(2)").all_text_contents()))

    descending, ascending = sorted_weights(), sorted_weights()
    assert ascending == sorted(descending) == descending[::-1] != descending


def test_claims_come_with_the_meaning_of_their_verdicts(visit, write_page):
    texts = ["-H", "The factory employs 500 workers.", "-S", "The factory employs 300 workers."]
    page = visit(write_page("explain", "-m", "faithfulness", *texts))
    assert page.inner_text("mark.fault") == "500"
    assert {"least", "mean", "contradicted"} <= defined(page)


def test_the_whole_summary_is_shown_in_its_verdicts_colours(opened):
    page = opened(judged_summary("faithfulness"))
    assert page.locator(".texts dd").all_text_contents() == [SUMMARY, SOURCE]
    assert page.locator(".texts mark").all_text_contents() == CLAIMS
    assert page.locator(".claims td:first-child").all_text_contents() == VERDICTS
    marks = page.locator(".texts mark").all()
    colours = [mark.evaluate("(mark) => getComputedStyle(mark).backgroundColor") for mark in marks]
    colours = [list(map(int, re.findall(r"\d+", colour))) for colour in colours]
    assert len(set(map(tuple, colours))) == 4
    assert [green > max(red, blue) for red, green, blue in colours] == [True, False, False, False]
    assert set(VERDICTS) <= defined(page)


@pytest.mark.parametrize(
    ("metric", "measure", "has_advice"),
    [
        ("faithfulness", "chance of support", True),
        ("faithfulness-deep", "chance of support", False),
        ("paraeval-summ-deep", "share conveyed", False),
    ],
)
def test_a_claims_number_is_labelled_as_what_it_is(opened, metric, measure, has_advice):
    page = opened(judged_summary(metric))
    assert page.inner_text(".claims th.number") == measure
    assert measure in defined(page)
    assert "probability" not in page.inner_text("body")
    assert ("faithfulness-deep can judge more" in page.inner_text("header")) == has_advice


def test_on_a_phone_a_claims_evidence_has_the_screens_width(opened):
    page = opened(judged_summary("faithfulness"), 390)
    boxes = [evidence.bounding_box() for evidence in page.locator(".claims p").all()]
    assert len(boxes) == 4
    assert all(box["width"] > 300 and box["x"] + box["width"] <= 390 for box in boxes)
