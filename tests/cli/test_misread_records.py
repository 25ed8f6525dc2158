"""Missing values, passages, other tools' columns, shifted lines and a full disk."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import paraeval
from paraeval_client.errors import InputTypeError
from paraeval_client.integrations.trl import Reward

PASSAGES = ["The bridge opened in 1932.", "It is made of steel."]
CLAIM = "The bridge is made of steel."
TEXTS = [
    "The ferry leaves the harbour at noon.",
    "Nobody bought any bread today.",
    "Our school will close for two weeks in June.",
    "She planted tomatoes behind the garage.",
    "Heavy snow blocked every road to the village.",
    "The committee rejected his second proposal.",
    "A small dog followed us all the way home.",
    "Prices rose sharply after the election.",
]


def write(name, *lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines))
    return name


@pytest.fixture
def scored(cli_json):
    def run(metric, name, *lines, flags=()):
        found = cli_json("score", "--data", write(name, *lines), "-m", metric, *flags)
        return found["systems"][0]["metrics"][metric]["score"]

    return run


@pytest.mark.parametrize("mark", ["NA", "NaN", "#N/A", "NULL"])
@pytest.mark.parametrize("layout", ["{},{},{}", '"{}","{}",{}', "{}\t{}\t{}", "{}; {}; {}"])
def test_an_unquoted_mark_is_a_missing_reference_and_a_quoted_one_is_text(scored, mark, layout):
    header, spec = layout.format("hypothesis", "ref1", "ref2"), "rouge1:refs=mean"
    assert scored(spec, "a.csv", header, layout.format(TEXTS[0], TEXTS[0], mark)) == 1
    assert scored(spec, "a.csv", header, layout.format(TEXTS[0], TEXTS[0], f'"{mark}"')) == 0.5


def test_a_line_of_na_is_a_missing_reference_beside_a_real_one(cli):
    files = write("r", TEXTS[0], "NA"), write("r2", "NA", ""), "-i", write("h", TEXTS[0], "NA")
    assert float(cli("score", *files, "-m", "rouge1:refs=mean", "-b").out) == 1


def test_nan_in_json_is_a_missing_reference(scored):
    row = json.dumps({"hyp": TEXTS[0], "ref1": TEXTS[0], "ref2": float("nan")})
    assert scored("rouge1:refs=mean", "a.jsonl", row) == 1


@pytest.mark.parametrize("row", ["NA,a b,c", "a b,NA,", "a b,a b,N/A"])
def test_a_mark_that_may_be_text_is_refused(cli, row):
    ran = cli("score", "--data", write("a.csv", "hyp,ref1,ref2", row), "-m", "chrf")
    assert ran.code == 2
    assert "may stand for a missing text" in ran.err


def test_none_can_be_the_one_answer(scored):
    assert scored("chrf", "a.csv", "system,hyp,ref", "NA,None,None") == 100


def faithfulness(source):
    return paraeval.score(hypotheses=[CLAIM], sources=[source], metrics=["faithfulness"])[
        "faithfulness"
    ].score


def test_passages_together_are_the_source(cli, scored):
    whole = faithfulness("\n\n".join(PASSAGES))
    assert whole > faithfulness(PASSAGES[0])
    assert faithfulness(PASSAGES) == whole
    with pytest.raises(InputTypeError):
        faithfulness(CLAIM.split())
    row = json.dumps({"hypothesis": CLAIM, "retrieved_contexts": PASSAGES})
    assert scored("faithfulness", "a.jsonl", row) == whole
    assert scored("faithfulness", "a.csv", "hyp,source", f'{CLAIM},"{PASSAGES}"') == whole
    row = json.dumps({"hypothesis": CLAIM, "contexts": [{"text": text} for text in PASSAGES]})
    assert (
        "contexts.text" in cli("score", "--data", write("a.jsonl", row), "-m", "faithfulness").err
    )
    flags = "--source-column", "contexts.text"
    assert scored("faithfulness", "a.jsonl", row, flags=flags) == whole


def test_rewards_explanations_and_servers_take_passages_too(client):
    whole = faithfulness("\n\n".join(PASSAGES))
    reward = Reward("faithfulness", source_column="contexts")
    assert reward(completions=[CLAIM], contexts=[PASSAGES]) == [whole]
    for scorer in paraeval, client:
        found = scorer.score(hypotheses=[CLAIM], sources=[PASSAGES], metrics=["faithfulness"])
        assert found["faithfulness"].score == whole
        explained = scorer.explain(hypothesis=CLAIM, sources=[PASSAGES], metric="faithfulness")
        assert explained.score == whole
        texts = {"sources": [PASSAGES] * 2, "metrics": ["faithfulness"], "resamples": 0}
        for study in scorer.compare, scorer.analyse:
            study(systems={"a": [CLAIM] * 2}, references=[CLAIM] * 2, **texts)
        scorer.correlate(human=[1, 2], hypotheses=[CLAIM] * 2, **texts)
        scorer.pairwise(hypotheses=[CLAIM], references=[CLAIM], sources=[PASSAGES])
        scorer.mbr(hypotheses=[CLAIM], sources=[PASSAGES], metric="faithfulness")


def test_entailment_reads_doc_and_claim(cli):
    row = f"{PASSAGES[1]},{CLAIM}"
    expected = cli("entail", "predict", write("a.csv", "text,h", row))
    assert expected.code == 0
    assert cli("entail", "predict", write("a.csv", "doc,claim", row)) == expected


def test_doc_and_claim_serve_where_nothing_else_does(cli, scored):
    expected = faithfulness(PASSAGES[1])
    assert scored("faithfulness", "a.csv", "doc,claim", f"{PASSAGES[1]},{CLAIM}") == expected
    rows = "doc,article,summary,claim", f"news.1,{PASSAGES[1]},{CLAIM},other"
    assert scored("faithfulness", "a.csv", *rows) == expected
    write("a.csv", "doc,summary", f"news.1,{CLAIM}")
    assert "looks like an id" in cli("score", "--data", "a.csv", "-m", "faithfulness").err


def test_comets_json_gives_scores_and_texts(cli_json):
    scores = {"a.txt": [0.5, 0.6, 0.7], "b.txt": [0.9, 0.8, 0.7]}
    data = {
        name: [
            {"src": "x", "mt": t, "ref": t, "COMET": s} for t, s in zip(TEXTS, own, strict=False)
        ]
        for name, own in scores.items()
    }
    write("comet.json", json.dumps(data, indent=4))
    for flags in ("--score-files", "COMET"), ("-m", "chrf", "--scores", "COMET", "--data"):
        systems = cli_json("compare", *flags, "comet.json")["systems"]
        found = {each["name"]: each["metrics"]["COMET"]["score"] for each in systems}
        assert found == pytest.approx({"a.txt": 0.6, "b.txt": 0.8})


@pytest.mark.parametrize("line", [1, 3, 6])
@pytest.mark.parametrize("is_lost", [True, False])
def test_lines_out_of_step_are_noticed(cli, line, is_lost):
    write("r", *TEXTS)
    given = [text.replace("e ", "es ", 1) for text in TEXTS]
    assert "step" not in cli("score", "r", "-i", write("h", *given), "-m", "bleu").err
    given[line - 1 : line] = [] if is_lost else ["", given[line - 1]]
    ran = cli("score", "r", "-i", write("h", *[*given, ""][:8]), "-m", "bleu")
    assert f"h: the lines seem to be out of step from line {line}," in ran.err


def test_a_shift_is_found_far_into_a_file_and_in_a_second_reference(cli):
    texts = [f"{TEXTS[number % 8]} {number}" for number in range(3000)]
    write("r2", *texts[:1777], *texts[1778:], "")
    ran = cli("score", write("r", *texts), "r2", "-i", write("h", *texts), "-m", "bleu")
    assert "out of step from line 1778," in ran.err


def test_explain_says_which_row_it_took(cli):
    write("a.csv", "hyp,ref", *(f"{text},{text}" for text in TEXTS))
    assert "at line 2; choose another with --line N" in cli("explain", "--data", "a.csv").err
    assert cli("explain", "--data", "a.csv", "--line", 3).err == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_a_failure_that_names_the_file(cli):
    words = "score", "reference.txt", "-i", "system-a.txt", "-m", "bleu"
    Path("full.tsv").symlink_to("/dev/full")
    ran = cli(*words, "-o", "full.tsv")
    assert (ran.code, ran.err) == (
        1,
        "paraeval score: cannot write full.tsv: No space left on device\n",
    )
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "paraeval", *words]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 1
    assert ended.stderr.count("\n") == 1
    assert "cannot write stdout" in ended.stderr
