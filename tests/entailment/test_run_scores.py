import json
import random

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import accuracy_score, average_precision_score

import paraeval
from paraeval.scorers.entailment.scoring import _average_precision, _confidence_weighted
from paraeval_client.errors import InputError
from paraeval_client.results.entailment import GoldLabel, Judgement
from tests.shared_data import shared


def key_of(labels):
    return [GoldLabel(str(at), label) for at, label in enumerate(labels)]


def run_of(labels, **columns):
    return [
        Judgement(str(at), label, **{name: values[at] for name, values in columns.items()})
        for at, label in enumerate(labels)
    ]


def test_the_shared_run_gets_its_recorded_scores(cli):
    for name, expected in json.loads(shared("rte/runs/expected.json").read_text()).items():
        files = shared("rte/rte1_test.xml"), shared(f"rte/runs/{name}")
        scores = json.loads(cli("entail", "score", *files, "-f", "json").out)
        assert scores["accuracy"] == expected["accuracy"]
        assert scores["cws"] == pytest.approx(expected["cws"], abs=1e-12)
        by_task = {task: own["accuracy"] for task, own in scores["by_task"].items()}
        assert by_task == expected["accuracy_by_task"]


@pytest.mark.parametrize("decimals", [1, 12], ids=["tied", "distinct"])
@pytest.mark.parametrize("seed", range(5))
def test_accuracy_and_average_precision_are_scikit_learns(seed, decimals):
    draw = np.random.default_rng(seed)
    gold, chances = (draw.random(200) < 0.3).tolist(), draw.random(200).round(decimals)
    said = (chances > 0.5).tolist()
    confidence = np.abs(2 * chances - 1)
    for run in (run_of(said, probability=chances), run_of(said, confidence=confidence)):
        result = paraeval.entail_score(key=key_of(gold), response=run)
        assert result.accuracy == accuracy_score(gold, said)
        assert result.average_precision == pytest.approx(average_precision_score(gold, chances))


def test_cws_orders_by_confidence_in_either_answer_and_keeps_ties_in_order():
    key = key_of([False, False, True])
    run = run_of([False, True, True], confidence=[0.9, 0.8, 0.7])
    assert paraeval.entail_score(key=key, response=run[::-1]).cws == pytest.approx(13 / 18)
    tied = run_of([False, True, True], confidence=[1, 1, 1])
    assert paraeval.entail_score(key=key, response=tied).cws == pytest.approx(13 / 18)
    moved = [tied[1], tied[0], tied[2]]
    assert paraeval.entail_score(key=key, response=moved).cws == pytest.approx(7 / 18)


def test_a_yes_outranks_a_no_when_neither_has_confidence():
    run = run_of([False, True], confidence=[0, 0])
    assert paraeval.entail_score(key=key_of([False, True]), response=run).average_precision == 1


@pytest.mark.parametrize("measure", [_average_precision, _confidence_weighted])
def test_a_pair_drawn_twice_counts_as_two_pairs(measure):
    draw = np.random.default_rng(0)
    flags, order, copies = draw.random(40) < 0.5, draw.random(40), draw.integers(4, size=40)
    spelt_out = measure(flags.repeat(copies), order.repeat(copies), np.ones((1, copies.sum())))
    assert measure(flags, order, copies[np.newaxis] * 1.0) == pytest.approx(spelt_out)


def test_a_partial_run_is_scored_on_what_it_answers():
    key = [GoldLabel("a", True, "X"), GoldLabel("b", False, "X"), GoldLabel("c", True, "Y")]
    answers = [Judgement("a", True), Judgement("b", True), Judgement("d", True)]
    result = paraeval.entail_score(key=[*key, GoldLabel("d", None)], response=answers, errors=True)
    assert (result.accuracy, result.coverage, result.cws) == (0.5, 2 / 3, None)
    assert (result.by_task["Y"].accuracy, result.by_task["Y"].coverage) == (None, 0)
    assert (result.ignored, result.errors) == ({"unlabelled_pairs": 1}, [answers[1]])


@pytest.mark.parametrize(("correct", "level"), [(428, 0.05), (437, 0.01)])
def test_chance_is_beaten_where_the_challenge_said(correct, level):
    gold = [True, False] * 400

    def p_value(right):
        said = [label == (at < right) for at, label in enumerate(gold)]
        return paraeval.entail_score(key=key_of(gold), response=run_of(said)).p_value

    assert p_value(correct + 1) < level < p_value(correct - 1)
    assert p_value(correct) == pytest.approx(binomtest(correct, 800).pvalue)


def test_always_giving_the_commoner_label_does_not_beat_chance():
    key = key_of([True] * 10 + [False] * 90)
    result = paraeval.entail_score(key=key, response=run_of([False] * 100))
    assert (result.accuracy, result.chance, result.p_value) == (0.9, 0.9, 1)


def test_paired_tests_tell_a_better_run_from_a_copy():
    draw = random.Random(0)
    gold = [draw.random() < 0.5 for _ in range(300)]
    good, poor = (
        run_of(
            [label == (draw.random() < skill) for label in gold],
            confidence=[draw.random() for _ in gold],
        )
        for skill in (0.9, 0.55)
    )
    better = paraeval.entail_score(key=key_of(gold), response=good, baseline=poor)
    assert list(better.estimates) == ["accuracy", "average_precision", "cws"]
    for name, estimate in better.estimates.items():
        assert estimate.score == pytest.approx(getattr(better, name))
        assert estimate.baseline < estimate.interval.low < estimate.score
        assert estimate.p_value < 0.01
    copy = paraeval.entail_score(key=key_of(gold), response=good, baseline=good)
    assert [estimate.p_value for estimate in copy.estimates.values()] == [1, 1, 1]


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ([Judgement("9", True)], r"response\[0\]: the id '9' is not among the gold pairs"),
        ([Judgement("0", True)] * 2, r"response\[1\]: the id '0' is repeated"),
        ([Judgement("0", 0.5)], "must be True or False"),
        ([Judgement("0", True, float("nan"))], "outside 0 to 1"),
        ([Judgement("0", True, 0.5), Judgement("1", True)], r"response\[1\]: give a confidence"),
        ([], "answers no labelled pair"),
    ],
)
def test_a_faulty_run_is_refused(response, message):
    with pytest.raises(InputError, match=message):
        paraeval.entail_score(key=key_of([True, False]), response=response)


def test_a_server_gives_the_same_scores(client):
    request = {
        "key": [GoldLabel("a", True, "X"), GoldLabel("b", False, "Y"), GoldLabel("c", None)],
        "response": [Judgement("a", True, 0.0), Judgement("b", True, 0.5)],
        "baseline": [Judgement("b", False, rank=0), Judgement("a", False, rank=1)],
        "errors": True,
    }
    assert client.entail_score(**request) == paraeval.entail_score(**request)
