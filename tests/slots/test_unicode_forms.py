"""An editor may save any one file's accents composed or decomposed."""

import itertools
import json
from pathlib import Path
from unicodedata import normalize

import pytest

from paraeval.scorers.slots.queries import spawned_id

EXAMPLES = Path(__file__).parents[2] / "examples" / "slots"
PARENT = "CSSF16_ENG_01fecdeac0"


@pytest.fixture
def summary(cli, tmp_path):
    def score(run, forms, edit=str):
        files = [tmp_path / name for name in ("queries.xml", "assessments.tsv", run)]
        for file, form in zip(files, forms, strict=True):
            file.write_text(normalize(form, edit((EXAMPLES / file.name).read_text())))
        done = cli("slots", "--queries", files[0], "--assessments", *files[1:], "-f", "json")
        assert done.code == 0, done.err
        return json.loads(done.out)["summary"]

    return score


def test_decomposed_assessments_judge_a_composed_run(summary):
    lines = summary("run.tsv", ["NFC", "NFD", "NFC"])
    assert {(x["aggregate"], x["hop"]): x["f1"] for x in lines}["SF-ALL-Micro", "ALL"] == 0.5


def hashed_decomposed(text):
    return text.replace(
        *(spawned_id(PARENT, normalize(f, "Inés Ruiz"), "ENG_1:26-34") for f in ("NFC", "NFD"))
    )


def accented_names(text):
    return text.replace("ENG_3:", "ENG_é:").replace(":ines", ":inés")


@pytest.mark.parametrize("edit", [str, hashed_decomposed, accented_names])
@pytest.mark.parametrize("run", ["run.tsv", "kb.tac"])
def test_every_mixture_of_forms_scores_alike(summary, run, edit):
    expected = summary(run, ["NFC"] * 3)
    for forms in itertools.product(["NFC", "NFD"], repeat=3):
        assert summary(run, forms, edit) == expected, forms
