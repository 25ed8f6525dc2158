"""The page of `compare` and `analyse`."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

import paraeval
from paraeval.cli import systems_page as reports
from paraeval.studies.pages import matching, sampling, standings
from paraeval.studies.reading.systems import Outputs
from tests.servers import running_server
from tests.shared_data import shared
from tools.datasets.files import read_judgments

METRICS = ["paraeval-mt++", "ter"]
FLAGS = ["-m", *METRICS, "--group-by", "domain"]
EVERY_CARD = """() => {
  const cards = [];
  for (;;) {
    for (const card of document.querySelectorAll("article")) {
      const [item, verdict] = [...card.firstChild.children].map((each) => each.textContent);
      cards.push([Number(item.split(" ")[1]), verdict]);
    }
    const next = document.querySelector("#pager span + button");
    if (!next || next.disabled) return cards;
    next.click();
  }
}"""


@pytest.fixture(scope="module")
def texts(rows):
    systems = {row["system"]: [] for row in rows}
    for row in rows:
        systems[row["system"]].append(row["hypothesis"])
    return {"systems": systems, "references": [row["references"] for row in rows[::4]]}


@pytest.fixture(scope="module")
def comparison(texts):
    return paraeval.compare(**texts, metrics=METRICS, all_pairs=True)


@pytest.fixture(scope="module")
def analysis(texts, rows):
    labels = {"sources": [row["source"] for row in rows[::4]]}
    labels["groups"] = {"domain": [row["domain"] for row in rows[::4]]}
    return paraeval.analyse(**texts, **labels, metrics=METRICS, all_pairs=True)


@pytest.fixture
def page(visit, write_page, data):
    return visit(write_page("compare", "--data", data, *FLAGS))


@pytest.fixture(params=["compare", "analyse"])
def either_page(request, visit, write_page, data):
    return visit(write_page(request.param, "--data", data, *FLAGS))


def choose(page, **choices):
    for name, value in choices.items():
        page.select_option(f"[name={name}]", value)


def items(page):
    return {number for number, _ in page.evaluate(EVERY_CARD)}


def cells(page, table):
    return page.locator(f"{table} tr").evaluate_all(
        "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    )


def scored(write_page, write_rows, *flags, **metrics):
    """A page on outside scores, which are given by metric and then by system."""
    systems = next(iter(metrics.values()))
    data = write_rows(
        {"system": system} | {metric: own[system][at] for metric, own in metrics.items()}
        for system in systems
        for at in range(len(systems[system]))
    )
    return write_page("compare", "--data", data, "--scores", *metrics, *flags)


def test_the_page_opens_with_the_leader_and_its_test_against_the_runner_up(either_page, comparison):
    assert either_page.inner_text("h1").splitlines() == [
        "best leads on paraeval-mt++ and ter.",
        "The lead over the runner-up is significant on each.",
    ]
    for metric, sign in zip(METRICS, (-1, 1), strict=True):
        order = sorted(comparison.systems, key=lambda each: sign * each.metrics[metric].score)
        assert f"ahead of {order[1].name}" in either_page.inner_text(
            f".lead[data-metric='{metric}']"
        )
        either_page.click(f".lead[data-metric='{metric}']")
        shown = cells(either_page, ".standing:visible > .scrolls")[1:]
        assert [row[:2] for row in shown] == [[o.name, str(o.metrics[metric].rank)] for o in order]


MIXED = "a leads on sure; b leads on close; a and b tie on level."


@pytest.mark.parametrize(
    ("flags", "who", "verdict"),
    [
        ("", MIXED, "is significant on sure, but not on close"),
        ("--resamples 0", MIXED, "was not tested"),
        ("--confidence 0.9999", MIXED, "is not significant on any, so it may be chance"),
        (
            "--lower-is-better sure close level",
            "c leads on sure, close and level.",
            "is significant on each",
        ),
    ],
)
def test_the_answer_tells_leads_ties_and_chance_apart(
    visit, write_page, write_rows, flags, who, verdict
):
    worst, wavering = [0] * 12, [5, 7] * 6
    metrics = {
        "sure": {"c": worst, "a": [9] * 12, "b": wavering},
        "close": {"c": worst, "a": wavering, "b": [7.1, 5] * 6},
        "level": {"c": worst, "a": wavering, "b": wavering[::-1]},
    }
    page = visit(scored(write_page, write_rows, *flags.split(), **metrics))
    assert page.inner_text("h1") == f"{who}\nThe lead over the runner-up {verdict}."


def test_the_lead_is_tested_even_among_too_many_systems(visit, write_page, write_rows, monkeypatch):
    monkeypatch.setattr(standings, "MOST_PAIRED_SYSTEMS", 3)
    scores = {f"s{number}": [number] * 12 for number in range(4)}
    page = visit(scored(write_page, write_rows, m=scores))
    assert page.inner_text("h1") == "s3 leads on m.\nThe lead over the runner-up is significant."
    choose(page, b="s1")
    assert cells(page, "#verdicts")[1][1] == "not tested"


def test_the_table_and_the_answer_rest_on_the_same_tests(visit, write_page, write_rows):
    # The best beats the baseline at p = 1/64, which survives three tests but not all six pairs.
    scores = {"base": [1] * 7, "best": [2] * 7, "worst": [0, 1, 0, 1, 0, 3, 0]}
    scores |= {"worse": [1, 0, 3, 0, 1, 0, 0]}
    page = visit(scored(write_page, write_rows, m=scores))
    assert paraeval.compare(scores={"m": scores}).tests[0].winner == "best"
    assert "is not significant" in page.inner_text("h1")
    assert page.locator(".standing td.better").count() == 0


def test_headings_say_what_green_means_and_ranks_are_explained(page):
    header, *rows = cells(page, ".standing:visible > .scrolls")
    verdicts = {row[0]: row[header.index("against plain")] for row in rows}
    assert (verdicts["best"], verdicts["plain"]) == ("better", "")
    assert "systems share a rank until" in page.inner_text(".standing:visible")


@pytest.mark.parametrize(("metric", "sign"), [("paraeval-mt++", 1), ("ter", -1)])
def test_any_two_systems_show_all_segments_by_their_difference(page, comparison, metric, sign):
    choose(page, a="faulty", b="second", metric=metric)
    scores = {system.name: system.metrics[metric] for system in comparison.systems}
    pairs = zip(scores["faulty"].segments, scores["second"].segments, strict=True)
    expected = {item: sign * (a - b) for item, (a, b) in enumerate(pairs, 1)}
    shown = {}
    for item, verdict in page.evaluate(EVERY_CARD):
        name, *_, margin = verdict.split()
        shown[item] = {"faulty": 1, "second": -1}[name] * float(margin) if "by" in verdict else 0
    assert shown == pytest.approx(
        expected, abs=0.002 * max(expected.values()) + 0.1 * (sign < 0) + 0.001
    )
    assert list(shown.values()) == sorted(shown.values(), reverse=True)
    [test] = (
        t
        for t in comparison.tests
        if (t.metric, t.baseline, t.system) == (metric, "second", "faulty")
    )
    row = cells(page, "#verdicts")[1 + METRICS.index(metric)]
    assert row[1] == (
        f"{test.winner} is significantly better" if test.winner else "could be chance"
    )
    assert float(row[4]) == pytest.approx(test.difference, rel=0.01)


def test_search_reads_the_texts_alone_and_counts_and_highlights(page, rows):
    for word in ("best", "reference", "news", "better"):
        page.fill("[name=q]", word)
        assert page.inner_text("#count b") == "0 of 130 segments"
    page.fill("[name=q]", "OLD harb")
    expected = {n for n, row in enumerate(rows[::4], 1) if "harbour" in row["references"][0]}
    assert page.inner_text("#count b") == f"{len(expected)} of 130 segments"
    assert (
        "".join(page.locator("dd:has(.hit)").first.locator(".hit").all_text_contents())
        == "old harb"
    )
    assert items(page) == expected
    for query, count in [
        ('"harb"', 0),
        ('"harbour"', len(expected)),
        ("(.*", 0),
        ("Nummer 21.", 1),
    ]:
        page.fill("[name=q]", query)
        assert page.inner_text("#count b") == f"{count} of 130 segments"


def test_back_and_reload_restore_both_the_box_and_the_filter(page):
    def seen():
        page.wait_for_selector("#count b")
        return (
            page.input_value("[name=q]"),
            page.input_value("[name=b]"),
            page.inner_text("#count b"),
        )

    untouched = seen()
    page.type("[name=q]", "storm")
    searched = seen()
    assert searched[2] != untouched[2]
    page.click("nav >> text=Signatures")
    page.goto("about:blank")
    page.go_back()
    assert seen() == searched
    choose(page, b="plain")
    page.reload()
    assert seen()[:2] == ("storm", "plain")
    for earlier in (searched, untouched):
        page.go_back()
        expect(page.locator("[name=q]")).to_have_value(earlier[0])
        expect(page.locator("[name=b]")).to_have_value(earlier[1])
        assert seen() == earlier


def test_an_address_that_names_nothing_on_the_page_gives_the_defaults(visit, write_page, data):
    path = write_page("compare", "--data", data, *FLAGS)
    page = visit(path, state="a=gone&metric=x&order=y&page=-3&problem=z&q=%")
    assert (page.input_value("[name=a]"), page.inner_text("#count b")) == (
        "best",
        "0 of 130 segments",
    )


def test_a_problems_count_leads_to_its_segments(either_page, analysis):
    page, [faulty] = either_page, [system for system in analysis.systems if system.name == "faulty"]
    header, *rows = cells(page, "#problems")
    counts = dict(zip(header, next(row for row in rows if row[0] == "faulty"), strict=True))
    for kind in ("empty", "number"):
        assert int(counts[kind]) == len(faulty.problems[kind]) > 10
        page.click(f"[data-system=faulty][data-problem={kind}]")
        assert items(page) == set(faulty.problems[kind])
    assert page.locator("dd:has(+ .remarks) .fault").first.text_content() == "7"
    page.click("#clear")
    assert page.inner_text("#count b") == "130 segments"


@pytest.mark.parametrize(("a", "b", "sign"), [("faulty", "second", 1), ("second", "faulty", -1)])
def test_the_gap_is_analyses_as_seen_from_a_and_its_rows_filter(either_page, analysis, a, b, sign):
    page = either_page
    [gap] = (each for each in analysis.gaps if (each.baseline, each.system) == ("second", "faulty"))
    choose(page, a=a, b=b)
    figures = map(float, re.findall(r"[-+]?0\.\d+", page.inner_text("#whole-gap")))
    whole = [sign * gap.whole.difference, *sorted(sign * end for end in gap.whole.interval)]
    assert list(figures) == pytest.approx(whole, abs=1e-4)
    for name, parts in [
        ("problems", gap.problems),
        ("lengths", gap.lengths),
        ("groups", gap.groups["domain"]),
    ]:
        rows = cells(page, f"[data-parts={name}]")[1:]
        for row, part in zip(rows, parts, strict=True):
            values = [part.system, part.baseline][::sign]
            expected = [part.count, sign * part.difference, sign * part.contribution, *values]
            assert [float(cell) for cell in row[1:] if cell] == pytest.approx(expected, abs=1e-4)
        page.locator(f"[data-parts={name}] button").nth(1).click()
        assert page.inner_text("#count b") == f"{parts[1].count} of 130 segments"
    page.click("#wording summary")
    for name, parts in [("frequencies", gap.frequencies), ("phrases", gap.phrases)]:
        shown = {row[0]: float(row[2]) for row in cells(page, f"[data-parts={name}] > .drawn")[1:]}
        expected = {part.label: 100 * sign * part.difference for part in parts}
        assert shown == pytest.approx(expected, abs=0.051)
    rows = cells(page, "[data-parts=words]")[1:]
    assert [row[0] for row in rows] == [part.label for part in gap.words][::sign]
    page.click(f"[data-parts=words] button >> text='{rows[0][0]}'")
    assert page.locator(".hit").first.text_content().lower() == rows[0][0].lower()


def test_a_row_of_words_opens_the_segments_that_it_counts_however_they_spell_it(
    visit, write_page, write_rows
):
    spellings = ["fünf", "5", "Fünf", "sechs", "fünfzig", "5 oder fünf"]
    references = [f"Wir sahen {spellings[at % 6]} Boote im Hafen." for at in range(60)]
    data = write_rows(
        {"system": system, "item": at, "hypothesis": text, "references": [reference]}
        | {"source": "We saw fünf boats."}
        for at, reference in enumerate(references)
        for system, text in [("exact", reference), ("vague", "Wir sahen Boote im Hafen.")]
    )
    page = visit(write_page("analyse", "--data", data, "-l", "de"))
    page.click("#wording summary")
    assert ["fünf", "50"] in [row[:2] for row in cells(page, "[data-parts=words]")]
    page.click("[data-parts=words] button >> text='fünf'")
    assert page.inner_text("#count").startswith("40 of 60 segments, for the 50 times")
    assert set(page.locator(".hit").all_text_contents()) == {"fünf", "5", "Fünf"}
    page.reload()
    page.wait_for_selector("article")
    assert items(page) == {at + 1 for at in range(60) if at % 6 in (0, 1, 2, 5)}
    page.click("#clear")
    assert page.inner_text("#count b") == "60 segments"


@pytest.mark.parametrize("name", ["wmt21-ted-mqm-ende", "wmt21-ted-mqm-zhen", "wmt24-esa-enzh"])
def test_on_real_outputs_every_row_of_words_opens_as_many_as_it_counts(
    visit, write_page, write_rows, name
):
    shared("judgments")
    rows = [row for row in read_judgments(name) if not row.get("is_human")]
    systems = sorted({row["system"] for row in rows})[:2]
    data = write_rows(row for row in rows if row["system"] in systems)
    page = visit(write_page("analyse", "--data", data, "-m", "chrf", "--resamples", 0))
    opened = page.locator(":is([data-parts=words], [data-parts=phrases]) tbody tr").evaluate_all(
        """(rows) => rows.map((row) => {
          row.querySelector("button").click();
          const cards = [...document.querySelectorAll("article")];
          const count = document.querySelector("#count").textContent;
          const isMarked = cards.every((card) => card.querySelector(".hit"));
          return [row.cells[1].textContent, count, isMarked];
        })"""
    )
    assert len(opened) > 20
    for times, count, is_marked in opened:
        assert f"for the {times} times" in count
        assert is_marked


def test_a_segment_has_the_terminals_number_and_can_be_gone_to(page, cli, data, rows):
    systems = json.loads(cli("analyse", "--data", data, "-f", "json").out)["systems"]
    [faulty] = (system for system in systems if system["name"] == "faulty")
    finding = faulty["findings"][-1]
    choose(page, problem="none", group="news")
    for typed in (str(finding["segment"]), finding["item"]):
        page.fill("[name=segment]", typed)
        [title] = page.locator("article .item").all_text_contents()
        assert title.startswith(f"segment {finding['segment']} · item {finding['item']}")
        assert rows[4 * finding["segment"] - 1]["references"][0] in page.text_content("article")


def test_chance_above_an_interval_without_zero_is_explained(visit, write_page, write_rows):
    draw, reference = random.Random(0), "The ferry leaves at noon."
    noise = [draw.gauss(0, 1) for _ in range(20)]
    wavering = [*noise, *(-value for value in noise)]
    spread = (sum(value**2 for value in wavering) / 40) ** 0.5 / 40**0.5
    # One lead is 2.3 standard errors, which one test passes but not the 15 among six systems.
    leads = {"base": 0, "near": 2.3 * spread, "far": 50} | dict.fromkeys("xyz", 0)
    data = write_rows(
        {"system": name, "item": at, "hypothesis": reference, "references": [reference]}
        | {"m": lead + value * (name == "near")}
        for name, lead in leads.items()
        for at, value in enumerate(wavering)
    )
    page = visit(write_page("compare", "--data", data, "--scores", "m"))
    choose(page, a="near", b="base")
    assert cells(page, "#verdicts")[1][1] == "could be chance"
    assert float(re.search(r"\[(.*),", page.inner_text("#whole-gap"))[1]) > 0
    assert "allows for every pair" in page.inner_text("#gap .notice:visible")
    for other in ("far", "x"):
        choose(page, a=other)
        assert page.locator("#gap .notice:visible").count() == 0


def test_a_problems_count_opens_its_worst_cases_first(page, comparison):
    [faulty] = (system for system in comparison.systems if system.name == "faulty")
    page.click("[data-system=faulty][data-problem=any]")
    numbers = [number for number, _ in page.evaluate(EVERY_CARD)]
    scores = [round(faulty.metrics[METRICS[0]].segments[number - 1], 3) for number in numbers]
    assert scores == sorted(scores)
    assert scores[0] == 0 < scores[-1]


def test_on_a_phone_every_problem_is_in_view_and_a_wide_table_says_that_it_scrolls(
    visit, write_page, write_rows, rows
):
    said_twice = rows[0] | {"hypothesis": " ".join(2 * rows[0]["references"])}
    data = write_rows([said_twice, *rows[1:]])
    page = visit(write_page("compare", "--data", data, *FLAGS), width=390)
    label = "(each) => getComputedStyle(each, '::before').content"
    counts = page.locator("#problems td:has(button)").all()
    assert len(counts) > 3
    for count in counts:
        box = count.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 390
        assert count.evaluate(label) != "none"
        assert count.get_attribute("data-label") in page.text_content("#problems thead")
    assert "scroll sideways" in page.locator(".standing:visible > .scrolls").evaluate(label)


def test_the_focus_never_goes_under_the_pickers(page):
    page.locator("article mark[tabindex='0']").nth(20).focus()
    for _ in range(45):
        page.keyboard.press("Shift+Tab")
        focus, bar = (page.locator(each).bounding_box() for each in (":focus", ".pickers"))
        if page.locator(".pickers :focus").count():
            break
        assert focus["y"] >= bar["y"] + bar["height"]
    assert page.locator("#segments :focus").count() == 0


def test_a_reference_shows_which_system_matched_each_word(visit, write_page, write_rows):
    outputs = {"one": "Ferries leave Leeds.", "other": "Ferries leave daily."}
    data = write_rows(
        {"system": system, "hypothesis": text, "references": ["Ferries leave Leeds daily, often."]}
        for system, text in outputs.items()
    )
    page = visit(
        write_page("compare", "--data", data, "-m", "paraeval-mt++"), state="a=one&b=other"
    )
    reference = page.locator("article dd").first
    colour = "(mark) => getComputedStyle(mark).backgroundColor"
    owners = {"by-both": ["Ferries", "leave"], "above": ["Leeds"], "below": ["daily"]}
    for owner, words in owners.items():
        assert reference.locator(f".{owner}").all_text_contents() == words
    assert len({reference.locator(f".{owner}").first.evaluate(colour) for owner in owners}) == 3
    reference.locator(".by-both").first.hover()
    assert set(page.locator("#caption > span > bdi").all_text_contents()) == set(outputs)


def test_search_takes_straight_and_curly_quotes_alike(visit, write_page, write_rows):
    texts = ["It isn't “new”.", 'It isn’t "new".', "It is new."]
    data = write_rows(
        {"system": system, "item": at, "hypothesis": text, "references": ["It is old."]}
        for at, text in enumerate(texts)
        for system in "ab"
    )
    page = visit(write_page("compare", "--data", data, "-m", "chrf"))
    for query in ("isn't", "isn’t", 't "new', "t „new"):
        page.fill("[name=q]", query)
        assert items(page) == {1, 2}


def test_on_a_phone_the_matrix_keeps_its_row_names(visit, write_page, write_rows):
    scores = {f"system {number}": [number, 3, 1] for number in range(12)}
    page = visit(scored(write_page, write_rows, m=scores), width=390)
    page.click(".matrix summary")
    page.locator(".matrix td").last.scroll_into_view_if_needed()
    assert page.locator(".matrix .scrolls").evaluate("(box) => box.scrollLeft") > 100
    name = page.locator(".matrix tbody th").last
    box = name.bounding_box()
    on_top = page.evaluate("({x, y}) => document.elementFromPoint(x + 15, y + 10).textContent", box)
    assert on_top == name.text_content() == "12. system 0"


def test_one_system_has_its_problems_and_its_worst_segments_first(
    visit, write_page, write_rows, rows
):
    data = write_rows(row for row in rows if row["system"] == "faulty")
    page = visit(write_page("analyse", "--data", data, "-m", "chrf"))
    assert page.inner_text("h1") == "faulty"
    assert page.text_content("article .remarks .pill") == "empty"
    page.click("[data-problem=empty]")
    assert items(page) == set(range(10, 131, 10))


def test_a_large_study_is_sampled_and_says_so(visit, write_page, data, monkeypatch):
    monkeypatch.setattr(sampling, "MOST_BYTES", 20_000)
    monkeypatch.setattr(reports, "_MOST_PAIRED_SEGMENTS", 500)
    monkeypatch.setattr(matching, "_EXPLAINED_CHARACTERS", 3000)
    page = visit(write_page("compare", "--data", data, "-m", "paraeval-mt++"))
    shown = items(page)
    assert f"a random sample of {len(shown)} of the 130 segments" in page.inner_text(
        "#segments .notice"
    )
    assert len(shown) < 50 < max(shown)
    assert "13" in cells(page, "#problems")[-1] + cells(page, "#problems")[-2]
    assert "outputs with the largest differences" in page.inner_text(".key")
    assert page.locator("article:has(.unexplained) mark.literal").count()
    assert page.is_hidden("#no-gap")
    choose(page, a="plain", b="faulty")
    assert "only the gaps to best" in page.inner_text("#no-gap")
    assert page.locator("#gap table:visible").count() == 0


def test_all_matches_are_marked_on_request(visit, write_page, data, monkeypatch):
    monkeypatch.setattr(matching, "_EXPLAINED_CHARACTERS", 100)
    page = visit(write_page("compare", "--data", data, "-m", "paraeval-mt++", "--all-matches"))
    assert not page.locator(".unexplained").count()


def test_all_pairs_gives_a_ranking_with_no_baseline(visit, write_page, data):
    page = visit(write_page("compare", "--data", data, "-m", "chrf", "--all-pairs"))
    assert "beats" in cells(page, ".standing:visible > .scrolls")[0]
    assert "baseline" not in page.inner_text(".standing:visible")


@pytest.mark.parametrize("resamples", [100, 1000])  # Only the second suffice for every pair.
@pytest.mark.parametrize("command", ["compare", "analyse"])
def test_a_page_changes_nothing_that_is_printed(cli, data, tmp_path, command, resamples):
    words = [command, "--data", data, "-m", "chrf", "--resamples", resamples, "-f", "json"]
    assert cli(*words, "--html", tmp_path / "page.html") == cli(*words)


def test_a_metric_that_is_a_mean_is_tested_again_without_being_run_again(texts, comparison):
    asked = []

    def compare(**request):
        asked.extend(request["metrics"])
        return paraeval.compare(**request)

    outputs = Outputs(texts["systems"], texts["references"], {}, [])
    retester = standings.Retester(compare, outputs, dict(zip(METRICS, METRICS, strict=True)))
    again = retester.paired(comparison.systems)
    assert asked == ["ter"]
    assert {(t.metric, t.baseline, t.system): t.p_value for t in again.tests} == pytest.approx(
        {(t.metric, t.baseline, t.system): t.p_value for t in comparison.tests}
    )


def test_a_server_that_offers_compare_alone_still_gives_a_page(cli, visit, data, tmp_path):
    words = ["compare", "--data", data, "-m", "chrf", "--html", tmp_path / "page.html"]
    with running_server("--only", "compare", "chrf") as server:
        run = cli(*words, "--server", server.address)
    assert "the page has no problems or gaps" in run.err
    assert visit(tmp_path / "page.html").inner_text("#count b") == "130 segments"


def test_a_server_gives_the_same_page(write_page, write_rows, rows, server_address):
    words = ["analyse", "--data", write_rows(rows[:40]), "-m", "paraeval-mt++", "chrf"]
    assert (
        write_page(*words, "--server", server_address).read_text() == write_page(*words).read_text()
    )


@pytest.mark.parametrize("source", [lambda row: row["system"], lambda row: {"url": row["item"]}])
def test_sources_that_no_metric_reads_cannot_stop_a_page(cli, write_rows, rows, tmp_path, source):
    data = write_rows(row | {"source": source(row)} for row in rows[:20])
    run = cli("compare", "--data", data, "-m", "chrf", "-f", "json", "--html", tmp_path / "p.html")
    assert len(json.loads(run.out)["systems"]) == 4
