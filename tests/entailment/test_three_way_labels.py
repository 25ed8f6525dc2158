"""Three classes, and labels as plain lists and lines."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import paraeval
from paraeval.scorers.entailment.reading import read_pairs
from paraeval_client.errors import InputError
from paraeval_client.results.entailment import GoldLabel, Judgement

NAMES = ["entailment", "neutral", "contradiction"]
SWAPPED = ["entailment", "contradiction", "neutral"]
WORDS, FLAG = "\n".join(NAMES), ["--labels", ",".join(NAMES)]
COMPOSED, DECOMPOSED = "caf\u00e9", "cafe\u0301"


@pytest.fixture
def run_on(cli, tmp_path):
    def run(gold, answers, *flags):
        is_table = answers.startswith(("label", "index"))
        paths = tmp_path / "gold.txt", tmp_path / ("run.tsv" if is_table else "run.txt")
        for path, text in zip(paths, (gold, answers), strict=True):
            path.write_text(text, encoding="utf-8")
        return cli("entail", "score", *paths, *flags)

    return run


@pytest.mark.parametrize(
    ("gold", "answers", "flags"),
    [
        (WORDS, "\n".join(SWAPPED), []),
        ("e\nn\nc\n", "e\nc\nn\n", []),
        ("1 YES\n2 UNKNOWN\n3 NO\n", "1 ENTAILMENT\n3 UNKNOWN\n2 CONTRADICTION\n", []),
        ("uid,label\nx,e\ny,n\nz,c\n", "z n\nx e\ny c\n", []),
        (
            "index\tpairID\tgold_label\n0\t1\te\n1\t2\tn\n2\t0\tc",
            "index\tprediction\n0\te\n1\tc\n2\tn",
            [],
        ),
        ("pair_ID\tentailment_judgment\n1\tENTAILMENT\n2\tNEUTRAL\n3\tc", "e\nc\nn", []),
        ("0\n1\n2\n-1\n", "0\n2\n1\n0\n", FLAG),
        ("idx,label\n0,2\n1,1\n2,0\n", "\n".join(SWAPPED), ["--labels", "c,n,e"]),
        ("idx,label\n0,0\n1,1\n2,2\n", "label\n0\n2\n1\n", ["--entails", "0"]),
    ],
)
def test_swapping_neutral_and_contradiction_is_wrong(run_on, gold, answers, flags):
    run = run_on(gold, answers, *flags, "-f", "json")
    assert run.code == 0, run.err
    result = json.loads(run.out)
    assert [result[name] for name in ("accuracy", "chance", "macro_f1")] == [1 / 3] * 3
    assert [result["by_class"][name]["f1"] for name in NAMES] == [1, 0, 0]
    assert result["confusion"]["neutral"] == {"entailment": 0, "neutral": 0, "contradiction": 1}


@pytest.mark.parametrize(
    ("gold", "answers", "flags"),
    [
        (WORDS, "\n".join(SWAPPED), ["--two-way"]),
        (WORDS, "2 NO ENTAILMENT\n1 ENTAILMENT\n3 NO ENTAILMENT\n", []),
        (WORDS, "1 ENTAILMENT 0.9\n2 NO ENTAILMENT 0.8\n3 not entailment 0.7\n", []),
        (WORDS, "ENTAILMENT\nNO ENTAILMENT\nNO ENTAILMENT\n\n", []),
        ("e\nn\nc\n", "y\nn\nn\n", []),
        ("entailment\nYES\nNO\nNO\n", "1\n0\n0\n", ["--entails", "1"]),
        (f"id,label\n{COMPOSED},YES\n", f"{DECOMPOSED} YES\n", []),
        (f'<c><pair id="{DECOMPOSED}" value="NO"/></c>', f"index\tlabel\n{COMPOSED}\tNO\n", []),
    ],
)
def test_two_classes_are_scored_if_a_side_has_only_two(run_on, gold, answers, flags):
    run = run_on(gold, answers, *flags, "-f", "json")
    assert run.code == 0, run.err
    result = json.loads(run.out)
    assert (result["accuracy"], result["coverage"]) == (1, 1)
    assert list(result["by_class"]) == ["entailment", "not_entailment"]


@pytest.mark.parametrize(
    ("answers", "flags", "message"),
    [
        ("0\n1\n1\n", [], "run.txt, line 1: name the numbers from 0"),
        ("0\n1\n2\n", ["--entails", "0"], "does not say which number is neutral"),
        ("0\n1\n3\n", FLAG, "line 3: the label 3 has no name"),
        ("e\nn\n", [], "has no ids, and 2 answers for 3 pairs"),
        ("e\n\nn\nc\n", [], "line 3: a blank line comes before"),
        ("e\n3 n\nc\n", [], "line 2: expected one label"),
        ("e\nfalse\nc\n", [], "the response has some that only deny entailment"),
    ],
)
def test_labels_that_could_be_misread_are_refused(run_on, answers, flags, message):
    run = run_on(WORDS, answers, *flags)
    assert run.code == 2
    assert message in run.err


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2))))
def test_the_scores_are_scikit_learns(pairs):
    key, response = np.array([(1, 2), *pairs]).T
    result = paraeval.entail_score(key=key, response=response, labels=NAMES)
    assert result.accuracy == pytest.approx(metrics.accuracy_score(key, response))
    assert result.macro_f1 == pytest.approx(metrics.f1_score(key, response, average="macro"))
    table = metrics.confusion_matrix(key, response, labels=[0, 1, 2]).tolist()
    assert [list(row.values()) for row in result.confusion.values()] == table


@pytest.mark.parametrize(
    "sides",
    [
        {"key": NAMES, "response": SWAPPED},
        {"key": [0, 1, 2], "response": np.array([0, 2, 1]), "labels": NAMES},
        {
            "key": {"a": "e", COMPOSED: "n", "c": "c"},
            "response": {"c": "n", DECOMPOSED: "c", "a": "e"},
        },
        {
            "key": [GoldLabel(str(at), at) for at in range(3)],
            "response": [Judgement(str(at), name) for at, name in enumerate(SWAPPED)],
            "labels": NAMES,
        },
    ],
)
def test_the_function_and_the_client_take_plain_labels(client, sides):
    result = paraeval.entail_score(**sides, errors=True)
    assert result.accuracy == 1 / 3
    assert {answer.label for answer in result.errors} == {"neutral", "contradiction"}
    assert client.entail_score(**sides, errors=True) == result


def test_the_confusion_table_becomes_a_frame():
    frame = paraeval.entail_score(key=NAMES, response=SWAPPED).to_pandas("confusion")
    assert frame.set_index("gold").loc["neutral"].tolist() == [0, 0, 1]


def test_bare_integers_need_their_names(client):
    for scorer in (paraeval, client):
        with pytest.raises(InputError, match=r"key\[0\]: the label 0 is a number.*labels="):
            scorer.entail_score(key=[0, 1, 2], response=[0, 1, 2])


def test_tasks_that_differ_in_composition_are_one():
    key = [GoldLabel("1", True, COMPOSED), GoldLabel("2", False, DECOMPOSED)]
    assert paraeval.entail_score(key=key, response=[True, True]).by_task[COMPOSED].accuracy == 0.5


def test_anlis_own_records_give_their_texts_and_gold_labels(tmp_path):
    record = {"uid": "u", "context": "A man sleeps.", "hypothesis": "A man rests.", "label": "e"}
    record |= {"model_label": "n", "emturk": False, "genre": "wiki", "reason": "", "tag": "r1_dev"}
    (tmp_path / "dev.jsonl").write_text(json.dumps(record))
    [pair] = read_pairs(tmp_path / "dev.jsonl", texts=True, labels=True)
    assert pair[1:6] == ("u", "A man sleeps.", "A man rests.", True, "wiki")


def test_a_data_frames_column_names_are_not_labels():
    key, answers = (pd.DataFrame({"entailment": labels}) for labels in (NAMES, SWAPPED))
    with pytest.raises(TypeError, match="not DataFrame"):
        paraeval.entail_score(key=key, response=answers)
    assert paraeval.entail_score(key=key["entailment"], response=SWAPPED).accuracy == 1 / 3
