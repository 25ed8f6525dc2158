"""`--plugin` and entry points offer functions to commands, servers and Dask's workers."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import paraeval
from paraeval.metrics import plugins
from paraeval_client import Client
from paraeval_client.errors import InputError, MetricError
from paraeval_client.integrations.trl import Reward
from tests.plugins import judges
from tests.servers import running_server
from tests.service.samples import corpus, sentences

JUDGES, EXAMPLES = Path(judges.__file__), Path(__file__).parents[2] / "examples"
HYPOTHESES, REFERENCES = sentences(5), sentences(5, 1)
TEXTS = {"hypotheses": HYPOTHESES, "references": [[text] for text in REFERENCES]}
FILES = ["ref", "-i", "hyp"]


@pytest.fixture(autouse=True)
def _files(write, monkeypatch):
    write("hyp", HYPOTHESES)
    write("ref", REFERENCES)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield
    plugins.LOADED.clear()


@pytest.fixture(scope="module")
def served():
    with running_server("--plugin", JUDGES) as server, Client(server.address) as client:
        yield client


def scores(run):
    assert run.code == 0, run.err
    return json.loads(run.out)["systems"][0]["metrics"]


@pytest.mark.parametrize("plugin", [JUDGES, "tests.plugins.judges"])
def test_a_command_offers_a_file_or_a_module(cli, plugin):
    flags = ["--plugin", plugin, "-f", "json"]
    printed = scores(cli("score", *FILES, "-m", "shared", "bleu", "-sl", "-l", "en", *flags))
    assert printed["shared"]["segments"] == judges.shared(**TEXTS)
    alone = scores(cli("score", "-i", "hyp", "-m", "halved", "-sl", *flags))
    assert alone["halved"]["segments"] == judges.halved(HYPOTHESES)
    listed = {each["name"]: each for each in json.loads(cli("metrics", *flags).out)["metrics"]}
    assert list(listed)[-6:] == ["shared", "growth", "letters", "picky", "through_chrf", "halved"]
    assert listed["shared"]["description"] == judges.shared.__doc__
    assert (listed["growth"]["minimum"], listed["growth"]["needs"]) == (-1000, ["sources"])
    assert "-1000 to 1000, lower is better" in cli("metrics", "--plugin", plugin, "--details").out


def test_mbr_gives_the_function_only_the_candidates(cli):
    run = cli("mbr", "hyp", "-n", 5, "--plugin", JUDGES, "-m", "picky")
    assert run.out == min(HYPOTHESES, key=len) + "\n"


def test_a_command_names_the_line_of_a_wrong_score(cli, write):
    write("hyp", [*HYPOTHESES[:3], "odd", "last"])
    run = cli("score", *FILES, "--plugin", JUDGES, "-m", "picky")
    assert run.code == 2
    assert "hyp, line 4: picky gave nan for the hypothesis" in run.err


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (None, "FileNotFoundError"),
        (["x = 1", "import absent_package"], "ModuleNotFoundError at mine.py:2"),
        (["def judge("], "SyntaxError"),
        (["def judge(preds, refs): pass"], "has no metric"),
        (["def chrF(hypotheses): pass"], "chrF is a built-in metric"),
        (["def shared(hypotheses): pass"], "have a metric named shared"),
    ],
)
def test_a_wrong_plugin_is_bad_input(cli, write, lines, cause):
    if lines:
        write("mine.py", lines)
    run = cli("score", *FILES, "--plugin", JUDGES, "--plugin", "mine.py")
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


def test_no_output_replaces_a_plugin(cli):
    shutil.copy(JUDGES, "mine.py")
    assert "one of the inputs" in cli("score", *FILES, "--plugin", "mine.py", "-o", "mine.py").err


def test_a_server_gives_the_results_of_the_function(served):
    texts = corpus(400) | {"sources": sentences(400, 5)}
    names, own = ["shared", "growth", "shared - growth"], [judges.shared, judges.letters_added]
    here = paraeval.score(**texts | {"metrics": [*own, names[-1]]})
    assert served.score(**texts | {"metrics": names}) == here
    assert served.score(hypotheses=["abc"], metrics=["letters"])["letters"].score == 3
    nested = served.score(**TEXTS, metrics=["through_chrf", "chrf"])
    assert nested["through_chrf"].segments == nested["chrf"].segments
    chosen = paraeval.mbr(hypotheses=HYPOTHESES, metric=judges.shared)
    assert served.mbr(hypotheses=HYPOTHESES, metric="shared") == chosen
    reward = Reward({"growth": 1, "letters": 1}, scorer=served)
    assert reward(completions=["abc"], source=["a"]) == [1]
    assert Reward("letters", scorer=served)(completions=["abc"]) == [3]


def test_a_server_names_the_row_of_a_request_in_several_messages(served):
    hypotheses = [f"{at} " + "long " * 2000 for at in range(150)] + ["odd"]
    with pytest.raises(MetricError, match=r"picky gave nan for hypotheses\[150\]"):
        served.score(hypotheses=hypotheses, references=["a"] * 151, metrics=["picky"])


def test_only_the_operator_loads_code(served, cli, write, tmp_path):
    write("mine.py", [f"open({str(tmp_path / 'ran')!r}, 'w')", "def mine(hypotheses): pass"])
    for spec in (str(tmp_path / "mine.py"), "tests.plugins.judges:helper", "helper"):
        with pytest.raises(InputError, match="unknown metric.*shared, growth"):
            served.score(**TEXTS, metrics=[spec])
    run = cli("score", *FILES, "--plugin", "mine.py", "-m", "mine", "--server", served.address)
    assert "paraeval serve --plugin" in run.err
    assert not (tmp_path / "ran").exists()


def test_only_limits_plugins_and_the_parts_of_formulas():
    with running_server("--plugin", JUDGES, "--only", "picky", "bleu", lazy=False) as server:
        client = Client(server.address)
        assert [info.name for info in client.list_metrics()] == ["bleu", "picky"]
        for spec in ("shared", "bleu + chrf"):
            with pytest.raises(InputError, match="this server does not offer"):
                client.score(**TEXTS, metrics=[spec])


def test_dask_workers_load_the_plugin(cli, write):
    for name, rows in {"a.jsonl": slice(2), "b.jsonl": slice(2, 5)}.items():
        pairs = zip(HYPOTHESES[rows], REFERENCES[rows], strict=True)
        write(
            name, [json.dumps({"hypothesis": h, "reference": r, "lp": "de-en"}) for h, r in pairs]
        )
    words = ["score", "--data", "a.jsonl", "b.jsonl", "--plugin", JUDGES, "-f", "json"]
    words += ["-m", "shared", "shared - ter"]
    assert scores(cli(*words, "--cluster", "local", "-j", 1)) == scores(cli(*words))


def test_a_worker_with_other_code_refuses(write):
    write("mine.py", ["def mine(hypotheses):", "    return [1] * len(hypotheses)"])
    plugins.load_plugin("mine.py")
    Path("scorer").write_bytes(pickle.dumps(paraeval.BatchScorer(metrics=["mine"])))
    write("mine.py", ["def mine(hypotheses):", "    return [20] * len(hypotheses)"])
    script = "import pickle; pickle.load(open('scorer', 'rb'))({'hypothesis': ['a']})"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "has a different table or version: it scores mine|" in done.stderr


def test_an_installed_package_offers_metrics_with_no_flag(write, tmp_path):
    shutil.copy(JUDGES, "their_package.py")
    (tmp_path / "theirs-1.dist-info").mkdir()
    write("theirs-1.dist-info/METADATA", ["Metadata-Version: 2.1", "Name: theirs", "Version: 1"])
    offered = ["their-judge = their_package:shared", "broken = absent_package:judge"]
    write("theirs-1.dist-info/entry_points.txt", ["[paraeval.metrics]", *offered])
    expected = paraeval.score(**TEXTS, metrics=[judges.shared])["shared"].score
    command = [sys.executable, "-m", "paraeval", "score", *FILES, "-m", "their-judge", "-b", "-w9"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert float(printed) == pytest.approx(expected)
    with running_server(PYTHONPATH=str(tmp_path)) as server:
        results = Client(server.address).score(**TEXTS, metrics=["their-judge"])
        assert results["their-judge"].score == expected
        assert "broken is left out" in server.log.read_text()


@pytest.mark.torch
def test_the_example_with_a_real_model(cli, write):
    write("ref", ["The factory was closed."] * 3)
    write("hyp", ["The factory was closed.", "The plant was shut down.", "I like ripe bananas."])
    flags = ["--plugin", EXAMPLES / "plugins" / "similarity.py", "-sl", "-f", "json"]
    same, reworded, other = scores(cli("score", *FILES, "-m", "similarity", *flags))["similarity"][
        "segments"
    ]
    assert same == pytest.approx(1, abs=1e-5)
    assert other + 0.3 < reworded < same
