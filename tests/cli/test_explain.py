import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from rich.cells import cell_len

from paraeval.metrics.registry import METRICS, NEURAL
from paraeval.report.explanation import print_explanation
from tests.pages.judged_summary import VERDICTS, judged_summary
from tests.shared_data import shared
from tools.datasets.files import read_judgments

TEXTS = ["-H", "The plant was shut after the fire.", "-r", "The factory was closed after the fire."]


@pytest.fixture
def on_own_table(cli):
    Path("pairs.tsv").write_text("plant\tfactory\n")
    assert cli("table", "import", "pairs.tsv", "-o", "own.table").code == 0
    return [*TEXTS, "-m", "paraeval-mt", "--table", "own.table"]


def test_a_paraphrase_shows_without_colour(cli, on_own_table):
    shown = cli("explain", *on_own_table).out
    number = re.search(r"hypothesis .*\[plant\](\d+)", shown)[1]
    assert re.search(rf"reference .*\[factory\]{number}", shown)
    assert re.search(rf"^matches +{number} plant = factory \(word, 1\.00\)", shown, re.MULTILINE)


def test_the_default_metric_credits_plant_for_factory_and_weighs_each_word(cli):
    shown = cli("explain", *TEXTS, "--details").out
    weighed = re.search(r"^hypothesis +plant +(\S+) +(\S+)", shown, re.MULTILINE)
    assert float(weighed[1]) > 0
    assert float(weighed[2]) > 0


def test_each_word_has_its_weight_credit_and_reasons_in_every_format(cli, cli_json):
    texts = ["-H", "Prices did not rise by 5 percent.", "-r", "Prices rose by 7 percent."]
    words = cli_json("explain", *texts)["words"]
    assert any(word["notes"] for word in words)
    lines = cli("explain", *texts, "--details", "--html", "page.html").out.split("\n")
    lines = [line for line in lines if re.search(r"\d\.\d{3} +\d\.\d\d", line)]
    rows = re.findall(r"<tr><td>.*class=\"why\">.*</tr>", Path("page.html").read_text())
    for word, line, row in zip(words, lines, rows, strict=True):
        cells = [word["span"]["text"], f"{word['weight']:.3f}", f"{word['credit']:.2f}"]
        cells.append(", ".join(word["notes"]))
        assert " ".join(line.split()).startswith(" ".join([word["side"], *cells]).strip())
        assert re.findall("<td[^>]*>([^<]*)", row)[:4] == cells
        for reason, loss in word["losses"].items():
            assert all(f"{reason} {loss:.3f}" in shown for shown in (line, row))


def test_the_answer_comes_first_with_the_costliest_losses_and_how_to_see_more(cli, cli_json):
    texts = ["-H", "Last year the firm shut its plant, and 500 people lost their jobs."]
    texts += ["-r", "The firm closed its plant last year after a strike, and 300 people lost jobs."]
    explained, lines = cli_json("explain", *texts), cli("explain", *texts).out.splitlines()
    assert lines[:2] == [f"paraeval-mt++  {explained['score']:.4f}", explained["derivation"]]
    rows = [re.split("  +", line) for line in lines if re.match(r"0\.\d{4} ", line)]
    assert rows[0][1:] == ["300", "changed number or measure"]
    assert ["after a strike", "unmatched"] in [row[1:] for row in rows]
    costs = [float(row[0]) for row in rows]
    assert costs[:-1] == sorted(costs[:-1], reverse=True)
    assert sum(costs) == pytest.approx(1 - explained["score"], abs=1e-3)
    assert "--details" in lines[-1]


@pytest.mark.parametrize(
    ("name", "metric", "most_lines"),
    [
        ("wmt16-da-seg-toen", "paraeval-mt++", 24),
        ("wmt24-esa-enzh", "paraeval-mt++:language=zh", 40),
        ("summeval", "paraeval-summ++", 40),
    ],
)
def test_a_real_sentence_or_summary_fits_one_screen(cli, name, metric, most_lines):
    shared("judgments")
    for row in random.Random(0).sample(read_judgments(name), 15):
        texts = [f"--hypothesis={row['hypothesis']}", "-r", *row["references"]]
        lines = cli("explain", *texts, "-m", metric).out.splitlines()
        assert 5 < len(lines) <= most_lines
        assert max(map(cell_len, lines)) <= 100


@pytest.mark.parametrize("metric", ["paraeval-mt++", "paraeval-summ:refs=best"])
def test_of_several_references_the_one_that_counts_is_named_and_shown(cli, metric):
    words = ["explain", *TEXTS[:2], "-r", "", "It rained.", TEXTS[3], "-m", metric]
    shown = cli(*words).out
    assert "Of the 3 references, only reference 3 counts." in shown
    assert "rained" not in shown
    assert "rained" in cli(*words, "--details").out


def test_each_verdict_is_printed_and_only_supported_is_green(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    print_explanation(judged_summary("faithfulness"), "faithfulness", None, is_detailed=False)
    shown = capsys.readouterr().out
    colours = {name: code for code, name in re.findall(r"\x1b\[(\d+)m(\w+) +0\.\d\d", shown)}
    assert list(colours) == VERDICTS
    assert len(set(colours.values())) == 4
    assert colours["supported"] == "32"


@pytest.mark.parametrize(
    ("metric", "measure", "has_advice"),
    [
        ("faithfulness", "chance of support", True),
        ("faithfulness-deep", "chance of support", False),
        ("paraeval-summ-deep", "share conveyed", False),
    ],
)
def test_claims_say_what_their_number_is_and_what_can_judge_more(
    capsys, metric, measure, has_advice
):
    explanation = judged_summary(metric)
    print_explanation(explanation, metric, None, is_detailed=False)
    shown = capsys.readouterr().out
    assert f"each with its {measure}" in shown
    assert ("faithfulness-deep can judge more" in shown) == has_advice
    sure = [claim for claim in explanation.claims if claim.verdict != "uncertain"]
    print_explanation(replace(explanation, claims=sure), metric, None, is_detailed=False)
    assert "can judge more" not in capsys.readouterr().out


def test_tiers_are_coloured_on_a_terminal(cli, on_own_table, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = cli("explain", *on_own_table).out
    assert "\x1b[33m[plant]" in shown
    assert "\x1b[32m[The" in shown


def test_files_and_a_server_explain_the_score_that_score_gives(cli_json, server_address):
    files = ["reference.txt", "-i", "system-a.txt"]
    [system] = cli_json("score", *files, "-m", "paraeval-mt++", "-sl")["systems"]
    explained = cli_json("explain", *files, "--line", 4)
    assert explained["score"] == system["metrics"]["paraeval-mt++"]["segments"][3]
    assert cli_json("explain", *files, "--line", 4, "--server", server_address) == explained


def test_markup_and_escapes_stay_text(cli):
    text = "[red]a[/blue] \x1b[2J <script>"
    shown = cli("explain", "-H", text, "-r", "other", "--html", "page.html").out
    assert "[red]a[/blue] ␛[2J <script>" in shown
    assert "&lt;script&gt;" in Path("page.html").read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (TEXTS[:2], "--reference TEXT"),
        ([*TEXTS, "-m", "bleu"], "explain a paraeval metric"),
        (["reference.txt", "-i", "system-a.txt", "--line", 7], "line 7"),
        (["reference.txt", "-i", "system-a.txt", "system-b.txt"], "one system"),
    ],
)
def test_bad_input_exits_2(cli, words, cause):
    refused = cli("explain", *words)
    assert refused.code == 2
    assert cause in refused.err


def test_metrics_are_listed_with_their_options(cli, cli_json, server_address):
    listed = cli_json("metrics")
    assert [metric["name"] for metric in listed["metrics"]] == list(METRICS)
    served = [metric for metric in listed["metrics"] if metric["name"] not in NEURAL]
    assert cli_json("metrics", "--server", server_address) == listed | {"metrics": served}
    assert re.search(r"ter +0 and up, lower is better", cli("metrics", "--details").out)
    assert re.search(r"chrf +word_order +0", cli("metrics", "chrf").out)
    assert cli("metrics", "blue").code == 2
