"""The page of `correlate`."""

import itertools
import random

import pytest
from scipy.stats import percentileofscore

import paraeval
from paraeval.tables.format import Manifest
from paraeval.tables.writing import Entry, write_table


@pytest.fixture
def page(visit, write_page, data):
    metrics = ["-m", "paraeval-mt++", "ter", "--resamples", 20]
    return visit(write_page("correlate", data, "--human", "adequacy", *metrics))


@pytest.mark.parametrize(("metric", "sign"), [("paraeval-mt++", 1), ("ter", -1)])
def test_the_examples_are_where_the_chosen_metric_is_furthest_from_people(page, rows, metric, sign):
    texts = {
        key: [row[own] for row in rows]
        for key, own in [("hypotheses", "hypothesis"), ("references", "references")]
    }
    scores = [sign * score for score in paraeval.score(**texts, metrics=[metric])[metric].segments]
    human = [row["adequacy"] for row in rows]
    gaps = percentileofscore(scores, scores, "mean") - percentileofscore(human, human, "mean")
    page.select_option("[name=metric]", metric)
    for order, expected in [("highest", sorted(gaps)[::-1]), ("lowest", sorted(gaps))]:
        page.select_option("[name=order]", order)
        shown = [float(text.split()[1]) for text in page.locator(".verdict").all_text_contents()]
        assert shown == pytest.approx(expected[:25], abs=0.61)
    assert page.inner_text("#count b") == f"{len(rows)} outputs"


def test_the_examples_are_filtered_by_system_and_by_word(page, rows):
    page.select_option("[name=system]", "faulty")
    page.fill("[name=q]", "harbour")
    count = sum(row["system"] == "faulty" and "harbour" in row["references"][0] for row in rows)
    assert page.inner_text("#count b") == f"{count} of {len(rows)} outputs"
    assert set(page.locator("article dt bdi").all_text_contents()) == {"faulty"}


def test_each_systems_dot_has_a_name_that_covers_no_other(visit, write_page, write_rows):
    draw, names = random.Random(0), [f"system-{number}" for number in range(24)]
    data = write_rows(
        {"system": name, "item": item, "h": draw.random(), "m": draw.random(), "n": draw.random()}
        for name in names
        for item in range(5)
    )
    words = ["correlate", data, "--human", "h", "--scores", "m", "n", "--resamples", 0]
    page = visit(write_page(*words))
    labels = page.locator(".systems svg").first.locator(".dot text")
    assert sorted(labels.all_text_contents()) == sorted(names)
    boxes = labels.evaluate_all("(all) => all.map((label) => label.getBoundingClientRect())")
    for one, other in itertools.combinations(boxes, 2):
        is_beside = one["right"] <= other["left"] + 1 or other["right"] <= one["left"] + 1
        assert is_beside or abs(one["y"] - other["y"]) > 0.75 * one["height"]
    page.hover(".dot[data-name=system-7] circle")
    assert page.locator(".partner").all_text_contents() == [page.text_content(".partner")] * 2
    assert page.inner_text("#caption").startswith("system-7: m 0.")


def test_the_top_paraphrases_are_content_words(visit, write_page, data, tmp_path):
    entries = [Entry("by", "near", strength=1.0), Entry("bought", "purchased", strength=1.0)]
    write_table(tmp_path / "toy.table", entries, Manifest(language="en"))
    flags = ["-m", "paraeval-mt", "--table", tmp_path / "toy.table", "--resamples", 0]
    page = visit(write_page("correlate", data, "--human", "adequacy", *flags), state='q="by"')
    assert page.locator("mark.word", has_text="near").count()
    listed = page.locator("#paraphrases td:not(.number)").all_text_contents()
    assert listed == ["purchased", "bought"]


def test_ranks_are_explained(page):
    assert "share a rank until" in page.locator("section", has_text="ranked by").first.inner_text()
