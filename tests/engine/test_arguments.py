"""Arguments as people really pass them give the right score, or an error that names the cause."""

import json

import numpy as np
import pandas
import pyarrow
import pytest

import paraeval
from paraeval_client import Accumulator
from paraeval_client.errors import InputError
from paraeval_client.integrations.scoring import Scoring
from paraeval_client.integrations.trl import Reward
from paraeval_client.results.parts import Part

TEXTS = ["the train left at noon", "nobody was on it then"]
FRAME = pandas.DataFrame({"a": TEXTS, "b": TEXTS}, index=[1, 0])


@pytest.fixture(params=["in-process", "client"])
def scorer(request):
    return paraeval if request.param == "in-process" else request.getfixturevalue("client")


@pytest.mark.parametrize("table", [FRAME, FRAME[["a"]], pyarrow.table({"a": TEXTS, "b": TEXTS})])
def test_a_table_is_never_read_as_its_column_names(scorer, table):
    chrf, pair = {"metrics": ["chrf"]}, {"hypotheses": TEXTS, "references": TEXTS}
    calls = [
        (scorer.score, pair | chrf | {"sources": TEXTS}),
        (scorer.pairwise, pair | {"metric": "chrf"}),
        (scorer.mbr, pair | {"metric": "chrf"}),
        (scorer.explain, {"hypothesis": "a", "references": TEXTS}),
        (scorer.compare, chrf | {"systems": {"one": TEXTS}, "references": TEXTS}),
        (scorer.correlate, pair | chrf | {"human": [1, 2], "systems": TEXTS, "items": TEXTS}),
        (scorer.entail_predict, {"texts": TEXTS, "hypotheses": TEXTS}),
        (scorer.relations, {"key": TEXTS, "response": TEXTS}),
        (Reward("chrf", scorer=scorer), {"completions": TEXTS, "references": TEXTS}),
    ]
    for call, arguments in calls:
        for name in [name for name, value in arguments.items() if value is TEXTS]:
            with pytest.raises(TypeError, match="must be a list"):
                call(**arguments | {name: table})


@pytest.mark.parametrize(
    "column",
    [FRAME["a"], np.array(TEXTS), pyarrow.array(TEXTS), pyarrow.chunked_array([TEXTS]), (*TEXTS,)],
)
def test_a_column_is_read_in_its_order(scorer, column):
    for references in (column, FRAME.to_numpy()):
        result = scorer.score(hypotheses=column, references=references, metrics=["chrf"])
        assert result["chrf"].score == 100
    assert scorer.pairwise(hypotheses=column, references=TEXTS, metric="chrf")[0][0] == 100
    assert Reward("chrf", scorer=scorer)(completions=TEXTS, references=column) == [100, 100]


@pytest.mark.parametrize(
    "tokens",
    [
        "the train left at noon",
        "the cat sat",
        "Hello .",
        "Prices rose sharply.",
        "we leave at noon",
        "prices rose sharply yesterday",
        "▁har bour ▁lights",
        "der Zug fuhr ab",
        "火车 中午 离开 了",
        "vlak odjel dnes ráno bez jediného cestujícího",
    ],
)
def test_tokens_are_not_taken_for_references(scorer, tokens):
    pair = {"hypotheses": [tokens], "references": [tokens.split()], "metrics": ["bleu"]}
    for call in (
        lambda: scorer.score(**pair),
        lambda: scorer.correlate(**pair, human=[1]),
        lambda: scorer.explain(hypothesis=tokens, references=tokens.split()),
        lambda: Reward("bleu", scorer=scorer)(completions=[tokens], references=[tokens.split()]),
    ):
        with pytest.raises(TypeError, match=r"references\[0\] is a list of tokens"):
            call()


def test_an_argument_says_that_each_word_is_a_reference(scorer):
    pair = {"hypotheses": ["noon"], "references": [["the", "train", "left", "at", "noon "]]}
    with pytest.raises(TypeError, match="force=True"):
        scorer.score(**pair)
    assert scorer.score(**pair, metrics=["chrf"], force=True)["chrf"].score == 100
    reward = Reward("chrf", scorer=scorer, force=True)
    assert reward(completions=["noon"], references=pair["references"]) == [100]


def test_tokens_that_keep_their_leading_space_are_tokens_too(scorer):
    with pytest.raises(TypeError, match="is a list of tokens"):
        scorer.score(hypotheses=["a"], references=[["We", " took", " the", " train"]])


@pytest.mark.parametrize(
    "answers",
    [
        ["Paris", "paris"],
        ["car", "auto", "automobile", "motorcar", "machine"],
        ["1", "one", "a"],
        ["on", "enabled", "active"],
        ["US", "USA", "America", "U.S."],
        ["Germany", "DE", "DEU", "Deutschland"],
        ["UAE", "ARE", "Emirates"],
        [" Paris", " paris", " Lutetia"],
        ["yes"] * 7 + ["no", "maybe", "yes"],
        ["Yes.", "Yeah.", "Sure."],
    ],
)
def test_references_of_one_word_are_legal_whatever_the_hypothesis(scorer, answers):
    hypotheses = [answers[0], " ".join(answers)]
    result = scorer.score(hypotheses=hypotheses, references=[answers] * 2, metrics=["chrf"])
    assert result["chrf"].segments[0] == 100


def test_empty_hypotheses_are_counted_in_any_merge(scorer):
    pair = {"hypotheses": ["", " \n", "a"], "references": ["a"] * 3, "metrics": ["chrf"]}
    result, total = scorer.score(**pair)["chrf"], Accumulator()
    assert result.details["empty_hypotheses"] == 2
    as_released = result.statistics[:-4]
    assert scorer.finalize(metric="chrf", statistics=as_released).score == result.score
    total.add({"chrf": Part(result.signature, as_released, [])})
    total.add({"chrf": result})
    total.add({"chrf": result})
    assert total.results(scorer)["chrf"].details["empty_hypotheses"] == 4


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("BLEU", "bleu"),
        ("BLEU-4:lowercase=true", "bleu:lowercase=true"),
        ("sacreBLEU", "bleu"),
        ("chrF2", "chrf"),
        ("chrf++", "chrf:word_order=2"),
        ("chrF+:beta=1", "chrf:word_order=1,beta=1"),
        ("TER", "ter"),
        ("rouge-l", "rougeL"),
        ("ROUGE_1", "rouge1"),
        ("rougelsum", "rougeLsum"),
        ("ParaEval_MT:table=none", "paraeval-mt:table=none"),
    ],
)
def test_a_metric_s_usual_spellings(scorer, written, meant):
    results = scorer.score(hypotheses=TEXTS, references=TEXTS[::-1], metrics=[written, meant])
    assert results[written] == results[meant]


def test_spellings_reach_flags_and_adapters(cli, tmp_path):
    for name, text in {"ref": TEXTS[0], "hyp": TEXTS[0].upper()}.items():
        (tmp_path / name).write_text(text)
    run = cli("score", tmp_path / "ref", "-i", tmp_path / "hyp", "-m", "BLEU", "-lc", "-b")
    assert (run.out, run.err) == ("100.0\n", "")
    assert Reward("chrF++")(completions=TEXTS, references=TEXTS) == [100, 100]
    with pytest.raises(InputError, match="unknown metric 'bleu-1'"):
        paraeval.score(hypotheses=TEXTS, references=TEXTS, metrics=["bleu-1"])


@pytest.mark.parametrize("command", ["score", "compare"])
def test_commands_tell_of_empty_hypotheses(cli, tmp_path, command):
    for name, text in {"ref": "a\nb\nc\n", "gaps": "\n \nc\n", "full": "a\nb\nd\n"}.items():
        (tmp_path / name).write_text(text)
    files = [tmp_path / "ref", "-i", tmp_path / "gaps", tmp_path / "full"]
    run = cli(command, *files, "-m", "chrF", "BLEU", "-f", "json")
    assert run.err == f"paraeval: {tmp_path / 'gaps'}: 2 hypotheses are empty\n"
    assert json.loads(run.out)["systems"][0]["metrics"]["BLEU"]["details"]["empty_hypotheses"] == 2


def test_correlate_and_the_adapters_tell_of_empty_hypotheses(cli, tmp_path, capsys):
    (tmp_path / "rows.csv").write_text("hypothesis,reference,human\n,a,0\na,a,2\nb,a,1\n")
    run = cli("correlate", tmp_path / "rows.csv", "-m", "chrf", "--resamples", 0)
    assert (run.code, "1 hypothesis is empty" in run.err) == (0, True)
    Scoring(["chrf"], paraeval).corpus_scores(hypotheses=["", ""], references=TEXTS)
    assert "2 hypotheses are empty" in capsys.readouterr().err
