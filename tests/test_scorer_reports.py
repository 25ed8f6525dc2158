"""A scorer's report leads with its answer, fits one screen, and says how to ask for more."""

import json
from pathlib import Path

import pytest

from tests.shared_data import shared

EXAMPLES = Path(__file__).parents[1] / "examples"
LINES, COLUMNS = 25, 100
TESTED = "--resamples 20"
TST3 = "muc/tst3"
COLD_START = "slots --queries queries.xml --assessments assessments.tsv run.tsv"


def check_one_screen(cli, words, answer):
    """`answer` finds the headline in the command's JSON."""
    run = cli(*words)
    lines = run.out.splitlines()
    assert (run.code, run.err) == (0, "")
    assert f"{100 * answer(json.loads(cli(*words, '-f', 'json').out)):.2f}" in lines[0]
    assert len(lines) <= LINES
    assert max(map(len, lines)) <= COLUMNS
    assert run.out.count("--details") == 1
    detailed = cli(*words, "--details").out
    assert detailed.startswith(lines[0])
    assert len(detailed) > len(run.out.rpartition("--details")[0])
    return run.out, detailed


def conll(result):
    return result["conll"]["f1"]


def typed_ceaf(result):
    return result["typed_ceafm"]["f1"]


def success_rate(result):
    return result["success_rate"]["plain"]


def slots_f1(result):
    return result["summary"][2]["f1"]


def micro_f1(result):
    return result["micro"]["f1"]


def accuracy(result):
    return result["accuracy"]


def best_f1(result):
    return max(system["summary"]["ALL TEMPLATES"]["f1"] for system in result["systems"])


@pytest.mark.parametrize("flags", ["", TESTED])
@pytest.mark.parametrize(
    ("folder", "command", "answer"),
    [
        ("coreference", "coref key.conll response.jsonl", conll),
        ("coreference", "coref key.conllu response.conllu --match exact", conll),
        ("coreference", "coref entities-key.tsv entities-response.tsv", typed_ceaf),
        ("coreference", "anaphora anaphora-key.jsonl anaphora-response.jsonl", success_rate),
        ("slots", COLD_START, slots_f1),
        ("slots", "slots --labels gold-labels.txt predicted-labels.txt", micro_f1),
        ("templates", "templates key.txt response.txt --paraphrases", best_f1),
        ("entailment", "entail score pairs.jsonl run.txt", accuracy),
        ("entailment", "entail score three-way-gold.txt three-way-run.txt", accuracy),
    ],
)
def test_the_examples(cli, monkeypatch, folder, command, answer, flags):
    monkeypatch.chdir(EXAMPLES / folder)
    check_one_screen(cli, f"{command} {flags}".split(), answer)


@pytest.mark.parametrize(
    ("folder", "command", "answer"),
    [
        ("coref/litbank", "coref litbank10.key light.response --baseline heavy.response", conll),
        ("kbp/random-large", f"{COLD_START} --query-ids query-ids.txt {TESTED}", slots_f1),
        ("rte", f"entail score rte1_test.xml runs/rte1_test.overlap.txt {TESTED}", accuracy),
    ],
)
def test_the_public_sets(cli, monkeypatch, folder, command, answer):
    monkeypatch.chdir(shared(folder))
    short, detailed = check_one_screen(cli, command.split(), answer)
    assert "95% interval" in short.splitlines()[0]
    assert "\nestimate " in detailed


def test_the_systems_of_muc4_are_ranked_rows(cli, monkeypatch):
    monkeypatch.chdir(shared(TST3))
    responses = sorted(map(str, Path("responses").iterdir()))
    short, detailed = check_one_screen(cli, ["templates", "key.txt", *responses], best_f1)
    rows = [line.split() for line in short.splitlines()[1:] if ".txt" in line]
    assert sorted(row[1] for row in rows) == [Path(each).name for each in responses]
    assert [float(row[-1]) for row in rows] == sorted((float(r[-1]) for r in rows), reverse=True)
    assert detailed.count("template-id") == len(responses) == 17


def test_only_a_significant_difference_starts_a_cluster(cli, monkeypatch):
    monkeypatch.chdir(shared(TST3))
    files = [f"responses/{name}.txt" for name in ("USC", "GE-CMU", "UMASS")]
    words = ["templates", "key.txt", *files, "--clusters"]
    systems = json.loads(cli(*words, "-f", "json").out)["systems"]
    assert [system["cluster"] for system in systems] == [2, 1, 1]
    rows = [line.split()[:2] for line in cli(*words).out.splitlines()[4:7]]
    assert rows == [["1", "UMASS.txt"], ["1", "GE-CMU.txt"], ["2", "USC.txt"]]


def test_a_notice_is_printed_once_for_all_systems(cli, monkeypatch):
    monkeypatch.chdir(EXAMPLES / "templates")
    words = ["templates", "key.txt", "key.txt", "response.txt", *TESTED.split(), "--details"]
    assert cli(*words).out.count("No intervals") == 1


def test_of_many_relations_the_commonest_are_shown(cli, write):
    write("labels.txt", [f"per:slot{number}" for number in range(41) for _ in range(number + 1)])
    words = ["slots", "--labels", "labels.txt", "labels.txt"]
    short, detailed = check_one_screen(cli, words, micro_f1)
    assert ("per:slot40 " in short, "per:slot0 " in short) == (True, False)
    assert "29 rarer relations" in short
    assert detailed.count("per:slot") == 41


def test_many_tasks_and_languages_wait_for_details(cli, write):
    links = [[[3, 3], [0, 0]]]
    rows = [
        {"label": True, "task": f"t{at}x", "lang": f"l{at}x", "links": links} for at in range(30)
    ]
    write("rows.jsonl", map(json.dumps, rows))
    for command, answer, name in [
        (["entail", "score"], accuracy, "t29x"),
        (["anaphora"], success_rate, "l29x"),
    ]:
        short, detailed = check_one_screen(cli, [*command, "rows.jsonl", "rows.jsonl"], answer)
        assert (name in short, name in detailed) == (False, True)


def test_without_pronouns_the_first_task_that_has_anything_leads(cli, write):
    write("key.jsonl", ['{"pleonastic": [[0, 0], [5, 5]]}'])
    write("run.jsonl", ['{"pleonastic": [[0, 0]]}'])
    assert cli("anaphora", "key.jsonl", "run.jsonl").out.startswith("pleonastic pronouns F1 66.67")


def test_many_long_repetitions_are_cut_short(cli, write):
    sentence = "A ferry sank off the island of Varo on Tuesday, " * 3 + "the coast guard said."
    write("summary.txt", [sentence] * 6)
    words = ["entail", "redundancy", "summary.txt"]
    _, detailed = check_one_screen(cli, words, lambda result: result["score"])
    assert detailed.count(f"  {sentence}\n") == 2 * 15
