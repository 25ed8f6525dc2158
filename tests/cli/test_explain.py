import re
from pathlib import Path

import pytest

from paraeval.metrics.registry import METRICS, NEURAL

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
    assert re.search(rf"^{number} +word +plant +factory +1\.00", shown, re.MULTILINE)


def test_the_default_metric_credits_plant_for_factory_and_weighs_each_word(cli):
    shown = cli("explain", *TEXTS).out
    weighed = re.search(r"^hypothesis +plant +(\S+) +(\S+)", shown, re.MULTILINE)
    assert float(weighed[1]) > 0
    assert float(weighed[2]) > 0


def test_each_word_has_its_weight_credit_and_notes_in_the_terminal_and_on_the_page(cli, cli_json):
    texts = ["-H", "Prices did not rise by 5 percent.", "-r", "Prices rose by 7 percent."]
    words = cli_json("explain", *texts)["words"]
    assert any(word["notes"] for word in words)
    lines = [line.split() for line in cli("explain", *texts, "--html", "page.html").out.split("\n")]
    page = Path("page.html").read_text()
    for word in words:
        cells = [word["span"]["text"], f"{word['weight']:.3f}", f"{word['credit']:.2f}"]
        cells.append(", ".join(word["notes"]))
        assert " ".join([word["side"], *cells]).split() in lines
        assert re.search("</td><td[^>]*>".join(map(re.escape, cells)) + "</td></tr>", page)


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
