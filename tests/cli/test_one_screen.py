"""Each command prints its answer first, on one screen, and says how to ask for more."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from paraeval.cli.main import COMMANDS
from paraeval.metrics.registry import METRICS
from paraeval.report.screen import print_report
from paraeval.report.tabular import Table
from tests.service.samples import sentences
from tests.shared_data import shared

FIVE = ["-m", "paraeval-mt++", "bleu", "chrf:word_order=2", "ter", "rouge2:value=recall,stem=true"]
FOLDER = "experiments/a-long-name-for-this-sweep/outputs"
SYSTEMS = [f"{FOLDER}/wmt24.en-de.Submission-{number:02}.txt" for number in range(12)]
QUALITY = [5, 11, 0, 7, 2, 9, 4, 10, 1, 6, 3, 8]
BEST_FIRST = [f"{QUALITY.index(quality):02}" for quality in range(11, -1, -1)]
FILES, DATA = ["ref.txt", "-i", *SYSTEMS], ["--data", "rows.jsonl"]
QUICK = ["--resamples", 3000]


@pytest.fixture(autouse=True)
def twelve_systems(among_examples, monkeypatch):
    """Each system keeps more of the references' words than the one below it."""
    monkeypatch.setenv("COLUMNS", "100")
    references, random, rows = sentences(30), np.random.default_rng(0), []
    draws = [random.uniform(-1, 12, len(text.split())) for text in references]
    Path(FOLDER).mkdir(parents=True)
    Path("ref.txt").write_text("\n".join(references))
    for name, quality in zip(SYSTEMS, QUALITY, strict=True):
        texts = [
            " ".join(np.where(own < quality, text.split(), "thing"))
            for text, own in zip(references, draws, strict=True)
        ]
        Path(name).write_text("\n".join(texts))
        rows += [
            {"system": name, "item": at, "hyp": text, "ref": references[at]}
            | {"domain": f"domain {at % 5}", "rating": quality + random.normal()}
            for at, text in enumerate(texts)
        ]
    Path("rows.jsonl").write_text("\n".join(map(json.dumps, rows)))


@pytest.fixture
def screen(cli):
    def run(*words, more="--details"):
        ran = cli(*words)
        lines = ran.out.splitlines()
        assert ran.code == 0, ran.err
        assert len(lines) <= 40, ran.out
        assert max(map(len, lines)) <= 100, ran.out
        assert more in lines[-1]
        return lines

    return run


def rows_of(lines):
    """Each row of a system, as its number and its other cells."""
    found = (re.match(r"\S*(\d\d)\.txt {3,}(.*)", line) for line in lines)
    return [(each[1], re.split(r" {3,}", each[2])) for each in found if each]


@pytest.mark.parametrize("metrics", [FIVE, ["-m", "ter", "bleu"], ["-m", "chrf - ter", "bleu"]])
def test_score_ranks_the_systems_whichever_way_the_first_metric_runs(screen, metrics):
    rows = rows_of(screen("score", *FILES, *metrics))
    assert [number for number, _ in rows] == BEST_FIRST
    assert {len(cells) for _, cells in rows} == {len(metrics) - 1}


def test_programs_get_the_systems_in_their_own_order(cli, cli_json):
    systems = cli_json("score", *FILES, "-m", "chrf")["systems"]
    assert [system["name"] for system in systems] == SYSTEMS
    bare = cli("score", *FILES, "-m", "chrf", "-b").out.split()
    assert bare == [f"{system['metrics']['chrf']['score']:.1f}" for system in systems]


def test_signatures_are_short_unless_asked_for(cli, cli_json, screen):
    words = ["score", "ref.txt", "-i", SYSTEMS[0], *FIVE]
    [system], brief = cli_json(*words)["systems"], "\n".join(screen(*words))
    whole = cli(*words, "--details").out
    assert "Language: en." in brief
    assert system["metrics"]["bleu"]["sacrebleu_signature"] in brief
    assert "brevity_penalty" in whole
    assert all(own["signature"] in whole for own in system["metrics"].values())


@pytest.mark.parametrize("command", [["score"], ["compare", *QUICK], ["compare", "--all-pairs"]])
def test_groups_become_columns(cli, cli_json, screen, command):
    words = [*command, *DATA, *FIVE, "--group-by", "domain"]
    lines = screen(*words)
    header = next(re.split(r" {3,}", line) for line in lines if line.startswith("system "))
    assert header[-6:] == ["(all)", *(f"domain {at}" for at in range(5))]
    rows, systems = rows_of(lines)[:12], cli_json(*words)["systems"]
    assert [number for number, _ in rows] == BEST_FIRST
    for number, cells in rows:
        score = systems[int(number)]["groups"]["domain 4"]["metrics"]["paraeval-mt++"]["score"]
        assert float(cells[-1].split()[0]) == pytest.approx(score, abs=1e-4)
    assert len(rows_of(cli(*words, "--details").out.splitlines())) >= 12 * 6


def test_a_ranking_over_different_groups_says_so(screen):
    words, warning = ["score", *DATA, "-m", "chrf", "--group-by", "domain"], "lack some groups"
    assert warning not in " ".join(screen(*words))
    Path("rows.jsonl").write_text("\n".join(Path("rows.jsonl").read_text().splitlines()[:-28]))
    assert warning in " ".join(screen(*words))


def test_compare_gives_clusters_and_the_baselines_own_verdicts(cli_json, screen):
    words = ["compare", *FILES, *FIVE, *QUICK]
    lines = screen(*words)
    assert " ".join(lines).startswith(f"By paraeval-mt++, {SYSTEMS[1]} scores best.")
    rows, ranked = rows_of(lines), cli_json(*words, "--all-pairs")["systems"]
    assert [number for number, _ in rows] == BEST_FIRST
    ranks = [ranked[int(number)]["metrics"]["paraeval-mt++"]["rank"] for number, _ in rows]
    assert [int(cells[0]) for _, cells in rows] == ranks
    assert ranks[0] < ranks[-1]
    found = cli_json(*words)
    assert found["systems"][1]["metrics"]["ter"]["rank"] is None
    marks = {"00": "b"} | {
        test["system"][-6:-4]: {None: "~", test["system"]: "+"}.get(test["winner"], "-")
        for test in found["tests"]
        if test["metric"] == "ter"
    }
    assert {number: cells[4][-1] for number, cells in rows} == marks
    assert {"+", "-"} <= set(marks.values())


def test_all_pairs_give_each_metrics_clusters(cli_json, screen):
    words = ["compare", *FILES, *FIVE, *QUICK, "--all-pairs"]
    systems = cli_json(*words)["systems"]
    for number, cells in rows_of(screen(*words)):
        ranks = [f"({own['rank']})" for own in systems[int(number)]["metrics"].values()]
        assert [cell.split()[1] for cell in cells] == ranks


def test_a_lead_is_called_significant_only_if_it_is(screen):
    Path("copy.txt").write_text(Path(SYSTEMS[1]).read_text())
    for other, verdict in [(SYSTEMS[2], "is significant."), ("copy.txt", "could be chance.")]:
        lines = screen("compare", "ref.txt", "-i", SYSTEMS[1], other, "-m", "chrf")
        assert f"Its lead over {other} {verdict}" in " ".join(lines)


def test_correlate_names_the_best_metric_within_items(cli_json, screen):
    words = ["correlate", "rows.jsonl", "--human", "rating", *FIVE, "--group-by", "domain"]
    lines, metrics = (
        screen(*words, "--resamples", 20),
        cli_json(*words, "--resamples", 20)["metrics"],
    )
    best = max(FIVE[1:], key=lambda name: metrics[name]["item"]["pearson"])
    assert lines[0].startswith(f"Within items, {best} agrees best with rating")
    [row] = (line for line in lines if line.startswith("bleu "))
    levels = {"system": "pearson", "item": "pearson", "group": "pearson", "pooled": "kendall"}
    assert re.split(r" {3,}", row)[1:] == [
        f"{metrics['bleu'][level][statistic]:.3f} ({metrics['bleu'][level]['rank']})"
        for level, statistic in levels.items()
    ]


@pytest.mark.parametrize("command", ["score", "compare", "compare --all-pairs"])
def test_realsumms_25_systems_all_show(screen, command):
    lines = screen(*command.split(), "--data", shared("judgments/realsumm.jsonl.gz"))
    rows = [line for line in lines if re.match(r"(abs|ext)_\S+ {3,}", line)]
    assert len(rows) == 25
    assert all(len(re.findall(r"\d\.\d", row)) == 5 for row in rows)


def test_metrics_begins_with_those_that_most_people_need(screen):
    lines = screen("metrics")
    usual = [
        "paraeval-mt++",
        "paraeval-mt-deep",
        "paraeval-qe",
        "paraeval-summ++",
        "faithfulness-deep",
    ]
    assert [line.split()[0] for line in lines[3:8]] == usual
    named = {line.split()[0]: line for line in lines if line}
    assert named.keys() >= METRICS.keys()
    assert [name for name in METRICS if "2006" in named[name]] == ["paraeval-mt", "paraeval-summ"]
    assert "…" not in "".join(lines)


def test_table_shows_the_strongest_paraphrases_first(cli, cli_json, screen):
    screen("table", "info")
    found = cli_json("table", "lookup", "good")["paraphrases"]
    lines = screen("table", "lookup", "good")
    assert lines[2].startswith(found[0]["text"])
    assert f"… and {len(found) - (len(lines) - 5)} more rows." == lines[-3]
    assert len(cli("table", "lookup", "good", "--details").out.splitlines()) > len(found)


@pytest.mark.parametrize("command", ["", *COMMANDS, "table build", "table lookup"])
def test_help_fits_and_names_every_flag(cli, command):
    brief = cli(*command.split(), "--help").out
    assert brief.count("\n") <= 40
    assert max(map(len, brief.splitlines())) <= 100
    whole = cli(*command.split(), "--help-all").out if command else brief
    flags = set(re.findall(r"^  (?:-\w+.*, )?(--[\w-]+)", whole, re.MULTILINE))
    assert "--help" in flags
    assert flags <= set(re.findall(r"--[\w-]+", brief))
    assert brief == whole or "--help-all" in brief


def test_what_finds_no_room_is_named_and_shortened_names_stay_apart(capsys):
    names = [f"{'x' * 20}{number:02}{'y' * 20}" for number in range(60)]
    header = ["system", *(f"column {number}" for number in range(9))]
    table = Table("Wide", header, [[name, *"123456789"] for name in names])
    print_report(["The answer."], [table, table._replace(title="Second")], [], "Ask for more.")
    lines = capsys.readouterr().out.splitlines()
    rows = [line.split()[0] for line in lines if line.startswith("x")]
    assert (len(lines), max(map(len, lines)) <= 100) == (40, True)
    assert len(set(rows)) == len(rows)
    assert lines[-5:] == [
        f"… and {60 - len(rows)} more rows.",
        "No room for column 5, column 6, column 7 and 1 more.",
        "",
        "No room for 1 more table, which --details prints.",
        "Ask for more.",
    ]
