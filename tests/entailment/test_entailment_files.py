import json

import pytest

from paraeval.scorers.entailment.reading import read_pairs

XML = """<?xml version="1.0"?>
<!DOCTYPE entailment-corpus SYSTEM "rte.dtd">
<entailment-corpus>
<pair id="1" value="TRUE" task="CD"><t>a</t><h>b</h></pair>
<pair id="2" entailment="NO" task="CD"><t>a</t><h>b</h></pair>
<pair id="3" entailment="UNKNOWN" task="IE"><t>a</t><h>b</h></pair>
</entailment-corpus>
"""
RUN = "1 TRUE 0.9\n2 TRUE 0.8\n3 FALSE 0.7\n"


@pytest.fixture
def score(cli, tmp_path):
    def run(gold=("gold.xml", XML), answers=("run.txt", RUN), *flags):
        for name, text in (gold, answers):
            (tmp_path / name).write_text(text, encoding="utf-8")
        return cli(
            "entail", "score", tmp_path / gold[0], tmp_path / answers[0], "-f", "json", *flags
        )

    return run


def headline(run):
    assert run.code == 0, run.err
    return [json.loads(run.out)[name] for name in ("accuracy", "cws", "average_precision")]


EXPECTED = pytest.approx([2 / 3, 13 / 18, 1])


@pytest.mark.parametrize(
    "gold",
    [
        ("gold.xml", "\ufeff" + XML.replace("\n", "\r\n")),
        ("gold.csv", "Pair ID;Gold Label\n1;Yes\n2;no\n3; N\n"),
        ("gold.txt", "index\tlabel\n1\tentailment\n2\tnot_entailment\n3\tNon-Entailment\n"),
        ("gold.tsv", "label\n1\n0\n0.0\n"),
        ("gold.jsonl", '{"label": true}\n{"label": false}\n{"label": 0}\n'),
        ("gold.json", '[{"label": "entails"}, {"label": "neutral"}, {"label": "contradiction"}]'),
        ("snli.csv", "pairID,gold_label\n1,entailment\n2,neutral\n3,contradiction\n4,-\n"),
    ],
)
def test_gold_labels_are_read_however_they_are_spelt(score, gold):
    assert headline(score(gold)) == EXPECTED


@pytest.mark.parametrize(
    "answers",
    [
        ("run.tsv", RUN.replace(" ", "\t")),
        ("run.txt", "ranked: no\n\n3 no 0,7\n  # a comment\n1 yes 0,9\n2 YES 0,8\n"),
        ("run.csv", "id,label,prediction,confidence\n1,1,1,.9\n2,0,1,.8\n3,0,0,.7\n"),
        ("run.tsv", "id\tlabel\tconfidence\n1\tTRUE\t.9\n2\tTRUE\t.8\n3\tFALSE\t.7\n"),
        ("run.csv", "probability\n0.9\n0.8\n0.3\n"),
    ],
)
def test_runs_are_read_in_every_layout(score, answers):
    assert headline(score(answers=answers)) == EXPECTED


def test_a_ranked_run_has_average_precision_and_an_unranked_one_has_none(score):
    lines = "2 YES\n1 YES\n3 NO\n"
    assert headline(score(answers=("run", "ranked: yes\n" + lines))) == [2 / 3, None, 0.5]
    assert headline(score(answers=("run", "ranked: no\n" + lines))) == [2 / 3, None, None]


@pytest.mark.parametrize(
    "gold", ["idx,label\n1,0\n2,1\n3,1\n", "id,label\n1,0\n2,1\n3,2\n4,-1\n"], ids=["glue", "snli"]
)
def test_labels_that_may_be_numbered_from_entailment_need_the_flag(score, gold):
    refused = score(("gold.csv", gold))
    assert (refused.code, "--entails 0" in refused.err) == (2, True)
    assert headline(score(("gold.csv", gold), ("run", RUN), "--entails", "0")) == EXPECTED


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("7 TRUE 0.5", "the id '7' is not among the gold pairs"),
        ("1 TRUE 0.5", "the id '1' is also at"),
        ("2 MAYBE 0.5", "unknown label 'MAYBE'"),
        ("2 MAYBE", "unknown label 'MAYBE'"),
        ("2 TRUE 1.5", "the confidence 1.5 is outside 0 to 1"),
        ("2 TRUE -0.1", "the confidence -0.1 is outside 0 to 1"),
        ("2 TRUE nan", "give a confidence for every pair or for none"),
        ("2 TRUE", "give a confidence for every pair or for none"),
        ("2", "expected ID LABEL [CONFIDENCE]"),
    ],
)
def test_a_faulty_line_is_named(score, line, cause):
    run = score(answers=("run.txt", f"1 TRUE 0.9\n{line}\n"))
    assert run.code == 2
    assert f"run.txt, line 2: {cause}" in run.err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('id="2"', 'id="1"', "gold.xml, line 5: the id '1' is also at"),
        ('"NO"', '"PERHAPS"', "gold.xml, line 5: unknown label 'PERHAPS'"),
        ('entailment="NO"', "", "gold.xml, line 5: the label is missing"),
    ],
)
def test_a_faulty_gold_pair_is_named(score, old, new, message):
    assert message in score(("gold.xml", XML.replace(old, new))).err


def test_answers_without_ids_must_match_the_gold_pairs_in_number(score):
    assert "no ids, and 2 answers for 3 pairs" in score(answers=("run.csv", "label\n1\n0\n")).err


def test_line_breaks_in_xml_are_layout(tmp_path):
    (tmp_path / "pairs.xml").write_text(XML.replace("<t>a", "<t>\n  It was not\n  bombed.\n"))
    assert (
        read_pairs(tmp_path / "pairs.xml", texts=True, labels=False)[0].text == "It was not bombed."
    )
