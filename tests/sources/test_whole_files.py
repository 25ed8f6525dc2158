"""With `--whole-files`, an article, its summary and its reference are each a file."""

import json

import pytest

import paraeval

TEXTS = {
    "article": "Halden Mills will close its factory in June.\n\nThe factory employs 300 workers.",
    "summary": "- Halden Mills will close its factory.\n- It employs 500 workers.",
    "reference": "A factory with 300 workers will close.",
}
FILES = ["reference", "-i", "summary", "--source", "article"]
METRICS = ["faithfulness", "rougeLsum"]


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(change=str):
        for name, text in TEXTS.items():
            (tmp_path / name).write_bytes(change(text).encode())

    return save


@pytest.mark.parametrize(
    "change", [str, lambda text: "\ufeff" + f"{text}\n\n".replace("\n", " \r\n")]
)
def test_scores_are_those_of_the_whole_texts(cli, save, change):
    save(change)
    run = cli("score", *FILES, "--whole-files", "-m", *METRICS, "-f", "json")
    printed = json.loads(run.out)["systems"][0]["metrics"]
    sources, hypotheses, references = ([text] for text in TEXTS.values())
    results = paraeval.score(
        hypotheses=hypotheses, references=references, sources=sources, metrics=METRICS
    )
    assert [printed[name]["score"] for name in METRICS] == [results[name].score for name in METRICS]


def test_explain_finds_evidence_in_any_paragraph(cli, save):
    save()
    run = cli("explain", *FILES[1:], "--whole-files", "-m", "faithfulness")
    assert "[500]" in run.out and "> The factory employs 300 workers." in run.out


def test_the_error_about_lines_names_the_flag(cli, save):
    save()
    run = cli("score", *FILES[1:], "-m", "faithfulness")
    assert run.code == 2 and "--whole-files" in run.err


def test_reading_stops_at_the_limit(cli, save, monkeypatch):
    save()
    monkeypatch.setenv("PARAEVAL_MAX_SOURCE_CHARACTERS", "40")
    run = cli("score", *FILES[1:], "--whole-files", "-m", "faithfulness")
    assert run.code == 2 and "summary, up to line 2," in run.err
