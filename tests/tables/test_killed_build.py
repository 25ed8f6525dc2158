"""Nothing of a killed build outlives the next one."""

import os
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from paraeval.runtime.atomic import drafting
from paraeval.tables.build.workspace import Workspace
from tests.service.samples import wait_until

pytest.importorskip("duckdb")


def programs_in(folder):
    """Return the names of the running programs that have a path under `folder` as an argument."""
    names = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.fsencode(folder) in (process / "cmdline").read_bytes():
                names.append((process / "comm").read_text().strip())
    return names


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_killed_build_leaves_no_aligner_and_no_files(cli, tiny_corpus, tmp_path):
    pytest.importorskip("eflomal")
    draw, words = random.Random(0), [f"{a}{b}{c}" for a in "bcdfg" for b in "aeiou" for c in "lmnr"]
    sides = (" ".join(draw.choices(words, k=90)) for _ in range(6000))
    corpus, scratch, out = tmp_path / "slow.xx-en.tsv", tmp_path / "tmp", tmp_path / "out"
    corpus.write_text("".join(f"{side}\t{next(sides)}\n" for side in sides))
    scratch.mkdir()
    build = ["table", "build", "-o", out / "built.table", "--work", out / "work"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(
        [sys.executable, "-m", "paraeval", *build, corpus], env=environment
    ) as job:
        try:
            while "eflomal" not in programs_in(out):
                with suppress(subprocess.TimeoutExpired):
                    pytest.fail(f"the build ended with code {job.wait(0.05)} before it was killed")
        finally:
            job.kill()
    wait_until(lambda: not programs_in(out))
    assert not list(scratch.iterdir()) and list(out.rglob(".draft-*"))
    # An aligner that ran to its end would have written links.
    assert not any(links.stat().st_size for links in out.rglob("reverse.txt"))
    assert cli(*build, tiny_corpus).code == 0
    assert not list(out.rglob(".draft-*"))


def test_the_drafts_of_a_running_build_are_kept(tmp_path):
    work, table = Workspace(tmp_path / "work", print), tmp_path / "built.table"
    with work.building(table), drafting(work.folder / "stage") as draft:
        draft.touch()
        with work.building(table):
            assert draft.exists()


def test_only_the_drafts_of_its_own_table_are_removed(tmp_path):
    own, other = drafting(tmp_path / "own.table"), drafting(tmp_path / "other.table")
    scratches = [unfinished.__enter__().parent for unfinished in (own, other)]
    with Workspace(tmp_path / "work", print).building(tmp_path / "own.table"):
        assert [scratch.exists() for scratch in scratches] == [False, True]
