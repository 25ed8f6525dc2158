"""What a command says on stderr: each notice once, and progress only to a terminal."""

import contextlib
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

import paraeval
from paraeval.report.scores import tell_of_uncertain_claims
from paraeval_client.results.scores import Result
from tests.cli.conftest import EXAMPLES

JUDGMENTS = EXAMPLES / "studies" / "judgments.csv"
LONG_WORK = {
    "score --data segments.jsonl -m chrf": ["segments 12/12"],
    "score reference.txt -i system-a.txt system-b.txt -m chrf": ["segments 12/12"],
    "mbr system-a.txt system-b.txt -m chrf": ["sets 6/6"],
    f"compare --data {JUDGMENTS} -m chrf bleu --resamples 500": [
        "segments 80/80",
        "resamples 1500/1500",
    ],
    f"correlate {JUDGMENTS} --human adequacy -m chrf --resamples 20": [
        "rows 80/80",
        "correlations 9/9",
        "tests at item level 1/1",
    ],
}


def on_a_terminal(*words):
    """Return stdout, and what a terminal at stderr is sent, without its codes and bars."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100", "PYTHONUTF8": "1"}
    with subprocess.Popen(
        [sys.executable, *words], stdout=subprocess.PIPE, stderr=theirs, env=environment, text=True
    ) as process:
        os.close(theirs)
        sent = b""
        with contextlib.suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
            while part := terminal.read(4096):
                sent += part
        printed = process.stdout.read()
    assert process.returncode == 0, sent
    return printed, " ".join(re.sub(r"\x1b\[[\d;?]*\w|[━╸╺]", "", sent.decode()).split())


@pytest.mark.parametrize("line", LONG_WORK)
def test_progress_reaches_its_total_on_a_terminal_and_never_shows_in_a_pipe(cli, line):
    printed, sent = on_a_terminal("-m", "paraeval", *line.split())
    assert [bar for bar in LONG_WORK[line] if bar not in sent] == []
    piped = cli(*line.split())
    assert printed == piped.out
    assert all(notice.startswith("paraeval: ") for notice in piped.err.splitlines())


def test_a_library_call_draws_nothing_on_a_terminal():
    script = "import paraeval; paraeval.compare(scores={'m': {'a': [1, 2], 'b': [2, 3]}})"
    assert on_a_terminal("-c", script) == ("", "")


@pytest.mark.parametrize("command", ["score", "compare"])
def test_all_systems_share_one_notice_of_empty_outputs(cli, command):
    for name in "abcde":
        Path(name).write_text("one\n\nthree\n")
    Path("ref").write_text("one\ntwo\nthree\n")
    ran = cli(command, "ref", "-i", "ref", *"abcde", "-m", "chrf")
    assert ran.err == "paraeval: a, b, c and 2 more: 5 hypotheses are empty\n"


def test_a_file_that_is_read_for_each_system_gives_its_notice_once_in_each_run(cli):
    Path("a.csv").write_text("item,doc,old,new,ref\n1,x,a,b,a\n1,y,a,b,a\n")
    for _ in range(2):
        ran = cli("compare", "--data", "a.csv", "--hypothesis-column", "old", "new", "-m", "chrf")
        assert ran.err.count("documents are not resampled") == 1


def test_uncertain_claims_are_counted_once_over_systems_and_specs(capsys):
    def part(uncertain, *specs):
        return dict.fromkeys(specs, Result(0.5, [], {"uncertain_claims": uncertain}, ""))

    tell_of_uncertain_claims([part(0.0, "faithfulness")])
    tell_of_uncertain_claims([part(4.0, "faithfulness-deep")])
    assert capsys.readouterr().err == ""
    specs = "bleu", "faithfulness", "faithfulness:value=mean"
    tell_of_uncertain_claims([part(2.0, *specs), part(1.0, *specs)])
    [notice] = capsys.readouterr().err.splitlines()
    assert "3 claims uncertain; faithfulness-deep can judge more" in notice


def test_score_tells_of_the_claims_that_faithfulness_leaves_uncertain(cli):
    source = "The council closed the old bridge on Monday after engineers found cracks in it."
    summary = "Safety worries led officials to shut the ageing crossing."
    Path("source").write_text(source), Path("summary").write_text(summary)
    found = paraeval.score(hypotheses=[summary], sources=[source], metrics=["faithfulness"])
    ran = cli("score", "--source", "source", "-i", "summary", "-m", "faithfulness", "-b")
    expected = found["faithfulness"].details.get("uncertain_claims", 0)
    assert (ran.code, ran.err.count("leaves 1 claim uncertain")) == (0, expected)
