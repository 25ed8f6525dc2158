"""`paraeval compile` leaves nothing for later commands to make."""

import os
import subprocess
import sys

LATER = """
import paraeval
from paraeval.metrics.registry import METRICS, NEURAL
texts = ["The plant was blown up in 1999.", "Nobody was hurt, or unlucky."]
specs = [*METRICS.keys() - NEURAL - {"meteor"}, "chrf:word_order=2", "rougeW:stem=true"]
paraeval.score(hypotheses=texts, references=texts[::-1], sources=texts, metrics=specs)
paraeval.explain(hypothesis=texts[0], references=texts, metric="paraeval-mt")
paraeval.mbr(hypotheses=texts * 4, metric="chrf")
paraeval.compare(systems={"a": texts, "b": texts[::-1]}, references=texts)
paraeval.score(hypotheses=["Werk"], references=["Fabrik"], metrics=["paraeval-mt++:language=de"])
"""


def run(cache, *words):
    variables = os.environ | {"PARAEVAL_CACHE": str(cache)}
    return subprocess.run([sys.executable, *words], env=variables, capture_output=True, text=True)


def test_later_work_adds_nothing_to_the_cache(tmp_path):
    assert run(tmp_path, "-m", "paraeval", "compile", "-l", "de").returncode == 0
    before = sorted(tmp_path.rglob("*"))
    later = run(tmp_path, "-c", LATER)
    assert (later.returncode, later.stderr) == (0, "")
    assert sorted(tmp_path.rglob("*")) == before


def test_it_fails_if_it_cannot_save(tmp_path):
    (tmp_path / "characters").touch()
    done = run(tmp_path, "-m", "paraeval", "compile")
    assert done.returncode == 2 and "PARAEVAL_CACHE" in done.stderr


def test_an_unknown_language_is_refused(cli):
    done = cli("compile", "-l", "klingonese")
    assert done.code == 2 and "klingonese" in done.err
