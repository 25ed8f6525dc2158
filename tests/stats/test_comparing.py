import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
import sacrebleu

import paraeval
from paraeval.stats.clusters import rank_clusters
from paraeval_client.errors import InputError, InputTypeError, LimitError

EXAMPLE = Path(__file__).parents[2] / "examples" / "studies" / "judgments.csv"
ROWS = list(csv.DictReader(io.StringIO(EXAMPLE.read_text())))
SYSTEMS = {
    name: [row["hypothesis"] for row in ROWS if row["system"] == name]
    for name in ("terse", "careful", "literal")
}
REFERENCES = [row["reference1"] for row in ROWS if row["system"] == "terse"]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def lines(name, cells):
        Path(name).write_text("".join(f"{cell}\n" for cell in cells))
        return name

    for name, texts in {**SYSTEMS, "copy": SYSTEMS["terse"], "ref": REFERENCES}.items():
        lines(name, texts)
    return lines


@pytest.mark.parametrize("test", ["randomization", "bootstrap"])
def test_json_has_scores_intervals_and_p_values_past_the_baseline(cli, write, test):
    run = cli(*f"compare ref -i terse copy careful -m bleu -l de-en -f json --test {test}".split())
    baseline, copy, careful = (each["metrics"]["bleu"] for each in json.loads(run.out)["systems"])
    expected = sacrebleu.corpus_bleu(SYSTEMS["careful"], [REFERENCES]).score
    assert careful["score"] == pytest.approx(expected)
    assert careful["interval"][0] < expected < careful["interval"][1]
    assert "language:en" in careful["signature"]
    assert careful["details"]["brevity_penalty"] <= 1
    assert "p_value" not in baseline
    assert copy["p_value"] == copy["adjusted_p_value"] == 1
    assert careful["adjusted_p_value"] == 2 * careful["p_value"] < 0.05


def test_the_interval_on_bleu_is_that_of_rescoring_each_resample_with_sacrebleu():
    random, bleu = np.random.default_rng(0), sacrebleu.BLEU()
    pairs = np.array([SYSTEMS["careful"] * 10, REFERENCES * 10]).T
    rows = np.array(bleu._extract_corpus_statistics(pairs[:, 0].tolist(), [pairs[:, 1].tolist()]))
    draws = [bleu._compute_score_from_stats(random.choice(rows, 160).sum(0)) for _ in range(2000)]
    [system] = paraeval.compare(
        systems={"a": pairs[:, 0].tolist()}, references=pairs[:, 1].tolist(), metrics=["bleu"]
    ).systems
    expected = np.quantile([draw.score for draw in draws], [0.025, 0.975])
    assert system.metrics["bleu"].interval == pytest.approx(expected, abs=0.3)


def test_the_lowest_ter_wins_and_ranks_first():
    found = paraeval.compare(
        systems=SYSTEMS, references=REFERENCES, metrics=["ter", "chrf"], all_pairs=True
    )
    ranks = {system.name: [s.rank for s in system.metrics.values()] for system in found.systems}
    assert ranks["careful"] == [1, 1]
    assert min(ranks["terse"]) > 1
    winners = [t.winner for t in found.tests if (t.baseline, t.system) == ("terse", "careful")]
    assert winners == ["careful", "careful"]


def test_a_new_rank_starts_when_any_member_of_the_rank_wins():
    scores = {"d": 1, "c": 2, "b": 3, "a": 4}
    assert rank_clusters(scores, {("a", "c"), ("a", "d")}) == {"a": 1, "b": 1, "c": 2, "d": 2}


def test_users_own_scores_need_no_texts(cli, write):
    run = cli("compare", "--score-files", "comet", write("a", [0] * 3), write("b", [1] * 3))
    assert "0.250" in run.out
    assert "exact" in run.out


def test_lower_is_better_turns_the_verdict_on_outside_scores():
    scores = {"errors": {"a": np.arange(20), "b": np.arange(20) + 1}}
    assert paraeval.compare(scores=scores).tests[0].winner == "b"
    assert paraeval.compare(scores=scores, lower_is_better=["errors"]).tests[0].winner == "a"


def test_resamples_rise_until_holms_method_can_find_a_difference():
    scores = {"m": {str(system): np.arange(30) + system for system in range(13)}}
    found = paraeval.compare(scores=scores, all_pairs=True, resamples=1000)
    assert found.resamples > 78 / 0.05
    assert [system.metrics["m"].rank for system in found.systems] == list(range(13, 0, -1))


def test_the_seed_alone_decides_the_draws():
    scores = {"m": dict(zip("ab", np.random.default_rng(0).random((2, 50)), strict=True))}
    first, again, other = (paraeval.compare(scores=scores, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.tests != other.tests


def test_rows_in_any_order_are_matched_by_item(cli, tmp_path):
    header, *lines = EXAMPLE.read_text().splitlines()
    shuffled = tmp_path / "shuffled.csv"
    shuffled.write_text("\n".join([header, *lines[:6], *sorted(lines[6:], key=len)]))
    flags = ["--scores", "adequacy", "-m", "chrf", "--baseline", "free", "--resamples", 2**16]
    ordered, mixed = (
        json.loads(cli("compare", "--data", path, *flags, "-f", "json").out)
        for path in (EXAMPLE, shuffled)
    )
    assert [each["name"] for each in mixed["systems"]][:2] == ["free", "careful"]
    assert [test["p_value"] for test in mixed["tests"]] == [t["p_value"] for t in ordered["tests"]]


def test_a_server_gives_the_same_comparison(client):
    arguments = {
        "systems": SYSTEMS,
        "references": REFERENCES,
        "metrics": ["chrf", "bleu"],
        "scores": {"length": {name: list(map(len, texts)) for name, texts in SYSTEMS.items()}},
        "all_pairs": True,
        "resamples": 500,
    }
    assert client.compare(**arguments) == paraeval.compare(**arguments)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"scores": {"m": {"a": [1, 2], "b": [1]}}}, InputError, "m of a has 2, m of b has 1"),
        ({"scores": {"m": {"a": [None]}}}, InputError, "no segment has a score for every"),
        ({"scores": {"m": {"a": [1]}}, "documents": [1, 2]}, InputError, "has 2 labels"),
        ({"scores": {"m": {"a": [np.inf]}}}, InputError, "too large"),
        ({"scores": {"m": {"a": [1]}, "n": {"b": [1]}}}, InputError, "differ in the system 'a'"),
        ({"scores": {"m": {"a": [1]}}, "baseline": "z"}, InputError, "choose from a"),
        ({"scores": {"m": {"a": [1]}}, "test": "t"}, InputError, "choose from randomization"),
        ({"scores": {"m": [[1], [2]]}}, InputTypeError, "must be a dict"),
        ({"systems": {"a": "text"}, "references": ["x"]}, InputTypeError, "must be a list"),
        ({"systems": {"a": ["x"]}, "metrics": ["bleu"]}, InputError, "needs systems and ref"),
        ({"scores": {"m": {"a": [1]}}, "resamples": 10**9}, LimitError, "limit"),
        (
            {"scores": {"m": {str(system): [1] for system in range(100)}}, "all_pairs": True},
            LimitError,
            "4,950 tests",
        ),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        paraeval.compare(**arguments)


@pytest.mark.parametrize(
    ("content", "words", "message"),
    [
        (["1", "x"], "--score-files m bad", "bad, line 2: 'x' is not a number"),
        (["1"], "ref -i terse careful --score-files m bad", "1 files of scores for 2 systems"),
        (["1"], "ref -i terse --score-files m bad", "terse has 16, m of terse has 1"),
        (["one line"], "ref -i terse bad -m bleu", "terse has 16, bad has 1"),
        (
            ["system,item,m", "a,1,1", "a,2,1", "b,2,1"],
            "--data bad --scores m",
            "bad, line 2: the system 'b' lacks this item",
        ),
        (
            ["system,item,hyp,ref", "a,1,x,y", "b,1,x,z"],
            "--data bad -m bleu",
            "bad, line 3: the item has other references in bad, line 2",
        ),
    ],
)
def test_bad_files_are_named(cli, write, content, words, message):
    write("bad", content)
    run = cli("compare", *words.split())
    assert run.code == 2
    assert message in run.err


def test_all_pairs_prints_a_ranking_in_clusters_and_no_baseline(cli, write):
    noise = np.random.default_rng(0).normal(size=(5, 40))
    levels = {"a": 0, "b": 9, "c": 5, "d": 9, "e": 5}
    files = [
        write(name, level + own - own.mean())
        for (name, level), own in zip(levels.items(), noise, strict=True)
    ]
    printed = cli("compare", "--score-files", "m", *files, "--all-pairs").out
    header, _, *rows = (line.split() for line in printed.splitlines()[3:10])
    assert header[-3:] == ["beats", "loses", "to"]
    found = {row[0]: [int(row[at]) for at in (1, -2, -1)] for row in rows}
    assert found == {"b": [1, 3, 0], "d": [1, 3, 0], "c": [2, 1, 2], "e": [2, 1, 2], "a": [3, 0, 4]}
    assert [row[1] for row in rows] == list("11223")
    assert not {"better", "worse", "baseline"} & set(printed.split())


def test_tokenised_files_get_one_notice(cli, write):
    files = [write(name, ["the ferry leaves at noon ."] * 3) for name in "abc"]
    run = cli("compare", write("ref", ["the ferry left."] * 3), "-i", *files, "-m", "chrf")
    assert run.err.count("tokenised") == 1
    assert "a and 2 more" in run.err
