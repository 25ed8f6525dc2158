"""A real scheduler and two real workers, all on 127.0.0.1."""

import contextlib
import gzip
import json
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import distributed
import psutil
import pyarrow
import pytest
from pyarrow import parquet

from paraeval.cluster import connection, shards
from paraeval_client.errors import ParaEvalError

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
METRICS = ["-m", "bleu", "rougeL"]
WORDS = ["the", "a", "plant", "factory", "fire", "closed", "shut", "was", "after", "café"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextlib.contextmanager
def dask_process(folder, *words):
    command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, the folder that the workers run in, and the workers."""
    folder = tmp_path_factory.mktemp("dask")
    shared = ["--scheduler-file", "scheduler.json"]
    worker = ["worker", *shared, "--nthreads", "1", "--no-nanny", "--local-directory", "."]
    with (
        dask_process(folder, "scheduler", *shared, "--port", "0"),
        dask_process(folder, *worker) as first,
        dask_process(folder, *worker) as second,
    ):
        wait_until((folder / "scheduler.json").exists)
        with distributed.Client(scheduler_file=str(folder / "scheduler.json")) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, folder, [first, second]


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    """3,000 rows of two systems in three formats, to be cut into some fifty shards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shards, "SHARD_BYTES", 5_000)
    monkeypatch.setattr(shards, "SHARD_ROWS", 200)
    draw = random.Random(0)
    rows = [
        {
            "system": draw.choice("ba"),
            "hypothesis": " ".join(draw.choices(WORDS, k=8)),
            "references": [" ".join(draw.choices(WORDS, k=8)) for _ in range(draw.randint(1, 2))],
        }
        for _ in range(3_000)
    ]
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in rows]
    Path("corpus").mkdir()
    Path("corpus/0.jsonl").write_text("".join(lines[:1_500]))
    Path("corpus/1.jsonl.gz").write_bytes(gzip.compress("".join(lines[1_500:2_000]).encode()))
    table = pyarrow.Table.from_pylist(rows[2_000:])
    parquet.write_table(table, "corpus/2.parquet", row_group_size=150)


def score(cli, output, *flags):
    return cli("score", "--data", "corpus", *METRICS, "-f", "json", "-o", output, *flags)


def assert_as_on_one_machine(cli, ran, output):
    assert ran.code == 0, ran.err
    assert ran.out == score(cli, f"alone-{output}").out
    unpack = gzip.decompress if output.endswith(".gz") else bytes
    assert unpack(Path(output).read_bytes()) == unpack(Path(f"alone-{output}").read_bytes())
    assert not list(Path().glob(".*"))


def test_scores_and_segments_are_exactly_those_of_one_machine(cli, cluster):
    assert_as_on_one_machine(cli, score(cli, "out.csv.gz", "--cluster", cluster[0]), "out.csv.gz")


def test_groups_pairs_and_partitions_are_those_of_one_machine(cli, cluster):
    for pair, text in (("en-de", "der Zug fuhr ab"), ("en-zh", "我们明天去北京")):
        rows = (
            {"id": n, "kind": "ab"[n % 2], "hyp": text[n % 3 :], "ref": text} for n in range(150)
        )
        Path(f"runs/lp={pair}").mkdir(parents=True)
        Path(f"runs/lp={pair}/0.jsonl").write_text("\n".join(map(json.dumps, rows)))
    words = ["score", "--data", "runs", "--group-by", "kind", "-m", "bleu", "-f", "json", "-o"]
    ran = cli(*words, "out.csv", "--cluster", cluster[0])
    assert "tok:zh" in ran.out
    assert ran.out == cli(*words, "alone.csv").out
    assert Path("out.csv").read_text() == Path("alone.csv").read_text()


def test_a_bad_row_is_named_and_leaves_no_output(cli, cluster):
    lines = Path("corpus/0.jsonl").read_text().splitlines()
    lines[1_233] = '{"hypothesis": "no reference"}'
    Path("corpus/0.jsonl").write_text("\n".join(lines))
    ran = score(cli, "out.jsonl", "--cluster", cluster[0])
    assert (ran.code, ran.out) == (2, "")
    assert "0.jsonl, line 1234: no column 'reference'" in ran.err
    assert not list(Path().glob("out*"))


def test_a_worker_with_another_table_is_an_error(cli, cluster):
    address, workers_folder, _ = cluster
    for folder, pair in ((Path(), "plant\tfactory\n"), (workers_folder, "shut\tclosed\n")):
        (folder / "pairs.tsv").write_text(pair)
        assert cli("table", "import", folder / "pairs.tsv", "-o", folder / "own.table").code == 0
    ran = cli(
        "score", "--data", "corpus", "-m", "paraeval-mt:table=own.table", "--cluster", address
    )
    assert (ran.code, ran.out) == (2, "")
    assert "different table" in ran.err


def test_killing_a_worker_loses_no_row_and_doubles_none(cli, cluster, monkeypatch):
    address, _, workers = cluster
    monkeypatch.setattr(shards, "SHARD_BYTES", 1_000)

    def kill_in_mid_run():
        wait_until(lambda: len(list(Path().glob(".out.jsonl.*/[0-9]*"))) >= 10)
        workers[0].kill()
        return Path("out.jsonl").exists()

    with ThreadPoolExecutor(1) as pool:
        had_finished = pool.submit(kill_in_mid_run)
        ran = score(cli, "out.jsonl", "--cluster", address)
    assert not had_finished.result()
    assert_as_on_one_machine(cli, ran, "out.jsonl")


def test_a_local_cluster_scores_the_same(cli):
    assert_as_on_one_machine(cli, score(cli, "out.tsv", "--cluster", "local", "-j", 1), "out.tsv")


def test_a_local_cluster_has_sockets_on_loopback_only():
    here = psutil.Process()
    others = set(here.children(recursive=True))
    before = set(here.net_connections())
    with connection.connect("local", 1):
        own = {here, *here.children(recursive=True)} - others
        sockets = {each for process in own for each in process.net_connections()} - before
    # The scheduler and the worker have a port and an HTTP port each, and the nanny has a port.
    assert sum(each.status == psutil.CONN_LISTEN for each in sockets) == 5
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


def test_a_scheduler_without_our_code_is_named_as_the_cause(cluster, monkeypatch):
    Path("only_here.py").write_text("def work():\n    return 1\n")
    monkeypatch.syspath_prepend(Path.cwd())
    work = import_module("only_here").work
    with (
        pytest.raises(ParaEvalError, match="on the scheduler and on every worker.*only_here"),
        connection.connect(cluster[0], 1) as client,
    ):
        client.submit(work).result()


def test_every_shard_is_scored_in_the_language_of_the_corpus(cli, cluster):
    # The last lines are too short to tell, so a shard of those alone would pass for English.
    texts = ["Die Fabrik wurde nach dem Brand {} geschlossen."] * 400 + ["Nr. {} Hotels"] * 100
    rows = ({"hyp": text[4:], "ref": text.format(n)} for n, text in enumerate(texts))
    Path("german.jsonl").write_text("\n".join(map(json.dumps, rows)))
    words = ["score", "--data", "german.jsonl", "-m", "rouge1:stem=true", "-f", "json"]
    ran = cli(*words, "--cluster", cluster[0])
    assert "|language:de|" in ran.out, ran.err
    assert ran.out == cli(*words).out
