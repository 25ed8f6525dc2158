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
    frame = page.locator(".systems svg").first.evaluate("(svg) => svg.getBoundingClientRect()")
    assert all(frame["top"] <= box["top"] and box["right"] <= frame["right"] for box in boxes)
    for one, other in itertools.combinations(boxes, 2):
        assert abs(one["y"] - other["y"]) > 0.75 * one["height"]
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


def test_every_heading_of_the_tables_is_defined(page):
    headings = set(page.locator("section > .scrolls:has(.plot) th.number").all_text_contents())
    assert {"rank", "Pearson", "Kendall", "soft acc.", "95% interval"} <= headings
    defined = set(page.locator("#definitions dt").all_text_contents())
    assert {heading.removeprefix("95% ") for heading in headings} <= defined


def test_the_page_gives_one_answer_first_where_the_levels_differ(visit, write_page, write_rows):
    """`fine` follows people within each item, and `coarse` knows only how good each system is."""
    draw, rows = random.Random(0), []
    for item, system in itertools.product(range(30), range(8)):
        human = system / 8 + draw.gauss(0, 1)
        scores = {"coarse": system, "fine": human - system / 5}
        rows.append({"system": f"s{system}", "item": item, "h": human} | scores)
    words = ["correlate", write_rows(rows), "--human", "h", "--scores", "coarse", "fine"]
    page = visit(write_page(*words, "--resamples", 100))
    answer = page.inner_text("h1")
    assert answer.startswith("Within items, fine agrees best with h")
    assert answer.endswith("Its lead over coarse is significant.")
    tables = page.locator("section:has(.plot)").all()
    winners = [table.locator("tbody th").first.inner_text() for table in tables]
    assert (winners[0], winners[-1]) == ("fine", "coarse")
    assert tables[0].locator("h2").inner_text().startswith("Within items")
    assert tables[0].locator("td.number").nth(1).inner_text() in answer


def test_the_examples_say_when_their_marks_are_another_metrics(page):
    assert page.is_hidden("#marked-by")
    page.select_option("[name=metric]", "ter")
    assert page.locator("#marked-by:visible bdi").all_text_contents() == ["ter", "paraeval-mt++"]


def test_long_names_stay_apart_and_crowded_dots_all_have_labels(visit, write_page, write_rows):
    metrics = [f"{name}:an_option=its_long_value,another=the_same" for name in ("first", "second")]
    names = [f"experiments/run-{number}/checkpoint-final/output.txt" for number in range(40)]
    data = write_rows(
        {"system": name, "item": item, "h": min(at, 1) + item} | dict.fromkeys(metrics, min(at, 1))
        for at, name in enumerate(names)
        for item in range(2)
    )
    page = visit(
        write_page("correlate", data, "--human", "h", "--scores", *metrics, "--resamples", 0)
    )
    assert page.locator("figcaption").all_text_contents() == metrics * 2
    labels = page.locator(".systems svg").first.locator(".dot text").all_text_contents()
    assert sorted(labels) == sorted(f"run-{number}" for number in range(40))
