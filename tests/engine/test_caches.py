"""A damaged, partial, read-only, full or shared cache never changes a result."""

import ast
import errno
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import paraeval
from paraeval.runtime.cache import _survey
from paraeval.runtime.derived import derived_arrays
from paraeval.runtime.eviction import KEPT_SECONDS, KEPT_VERSIONS
from paraeval.tables.format import Manifest, open_table
from paraeval.tables.writing import Entry, write_table
from paraeval_client.errors import InputError, ParaEvalError

DAMAGE = {
    "deleted": lambda data: None,
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "end zeroed": lambda data: data[:-16] + bytes(16),
    "bracket lost": lambda data: data.replace(b"}", b"(", 1) + b"!" * (b"}" not in data),
    "bit flipped": lambda data: data[:-2] + bytes([data[-2] ^ 1]) + data[-1:],
}
SQUARES = {"roots": list(range(50)), "squares": [n * n for n in range(50)]}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAEVAL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def table(tmp_path):
    write_table(tmp_path / "small.table", [Entry("plant", "factory", 0.75)], Manifest())
    return tmp_path / "small.table"


def damage(path, kind):
    damaged = DAMAGE[kind](path.read_bytes())
    path.unlink()
    if damaged is not None:
        path.write_bytes(damaged)


@contextmanager
def unwritable(kind):
    """Permissions would not stop root."""

    def refuse(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.MonkeyPatch.context() as changes:
        if kind == "full":
            # The limit would also cut short the bytecode of a module that is imported meanwhile.
            changes.setattr(sys, "dont_write_bytecode", True)
            resource.setrlimit(resource.RLIMIT_FSIZE, (130, limits[1]))
        elif kind == "read-only":
            changes.setattr(tempfile, "mkdtemp", refuse)
        else:
            changes.setenv("PARAEVAL_CACHE", f"{__file__}/cache")
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def squares(builds):
    builds.append(1)
    return {name: np.array(values) for name, values in SQUARES.items()}


def derive(cache):
    builds = []
    arrays = derived_arrays(cache / "squares", squares, builds)
    assert not any(array.flags.writeable for array in arrays.values())
    return {name: array.tolist() for name, array in arrays.items()}, bool(builds)


def test_a_modules_key_follows_all_that_it_imports_of_ours():
    root = Path(paraeval.__file__).parents[1]
    for path in root.glob("paraeval/**/*.py"):
        expected = set()
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("paraeval."):
                stem = root.joinpath(*node.module.split("."))
                for alias in node.names:
                    files = stem.with_suffix(".py"), stem / f"{alias.name}.py", stem / "__init__.py"
                    expected.add(str(next(filter(Path.is_file, files))))
        assert set(_survey(str(path))[1]) == expected, path


def test_a_filled_cache_works_read_only(cache, table, capsys):
    derive(cache), open_table(table)
    with unwritable("read-only"):
        assert derive(cache) == (SQUARES, False)
        assert open_table(table).strength.tolist() == [0.75]
    assert not capsys.readouterr().err


@pytest.mark.parametrize("kind", DAMAGE)
@pytest.mark.parametrize("name", ["squares.npy", "checksum"])
def test_damaged_derived_arrays_are_built_again_once(cache, name, kind):
    derive(cache)
    damage(next(cache.rglob(name)), kind)
    assert [derive(cache), derive(cache)] == [(SQUARES, True), (SQUARES, False)]


@pytest.mark.parametrize("kind", ["read-only", "full"])
def test_derived_arrays_stay_in_memory_if_they_cannot_be_saved(cache, capsys, kind):
    with unwritable(kind):
        assert derive(cache) == (SQUARES, True)
    assert "PARAEVAL_CACHE" in capsys.readouterr().err
    assert not list(cache.iterdir())


@pytest.mark.parametrize("kind", DAMAGE)
@pytest.mark.parametrize("name", ["strength.npy", "manifest.json"])
def test_a_damaged_copy_of_a_table_is_unpacked_again(cache, table, name, kind):
    damage(open_table(table).folder / name, kind)
    assert open_table(table).strength.tolist() == [0.75]


@pytest.mark.parametrize("kind", ["read-only", "full", "impossible"])
def test_a_table_that_cannot_be_unpacked_blames_the_cache(cache, table, capsys, kind):
    with unwritable(kind), pytest.raises(ParaEvalError, match="PARAEVAL_CACHE") as refusal:
        open_table(table)
    assert isinstance(refusal.value, InputError) == (kind != "full")
    assert "damaged" not in str(refusal.value)


def test_jobs_that_mend_one_cache_together_all_get_the_right_arrays(cache, table):
    def job(_):
        opened = open_table(table)
        return opened.strength.tolist(), derive(opened.folder)[0]

    with ThreadPoolExecutor(4) as pool:
        for _ in range(10):
            damage(open_table(table).folder / "strength.npy", "end zeroed")
            assert list(pool.map(job, range(4))) == [([0.75], SQUARES)] * 4


def aged(path, seconds):
    path.mkdir(parents=True, exist_ok=True)
    os.utime(path, (time.time() - seconds,) * 2)
    return path


def test_only_the_latest_versions_of_an_entry_are_kept(cache):
    older = [aged(cache / f"squares-{age:016x}", 60 * age) for age in range(1, 8)]
    other = aged(cache / f"cubes-{0:016x}", 3600)
    derive(cache)
    assert [each for each in older if each.exists()] == older[: KEPT_VERSIONS - 1]
    assert other.exists() and derive(cache) == (SQUARES, False)


def test_what_is_long_unused_goes_and_what_is_in_use_stays(cache, table, tmp_path):
    folders = []
    for word in ("mill", "works"):
        write_table(tmp_path / word, [Entry("plant", word, 0.75)], Manifest())
        folders.append(open_table(tmp_path / word).folder)
    used, unused = (aged(folder, KEPT_SECONDS + 60) for folder in folders)
    left_by_a_crash = aged(cache / "tables" / ".draft-0123abcd-x1y2", KEPT_SECONDS + 60)
    open_table(tmp_path / "mill")
    new = open_table(table).folder
    assert set((cache / "tables").iterdir()) == {used, new}
    assert not unused.exists() and not left_by_a_crash.exists()


def test_a_users_own_files_in_the_cache_folder_are_never_removed(cache, table):
    own = [aged(cache / "tables" / name, 2 * KEPT_SECONDS) for name in ("medical", "run-2024")]
    open_table(table)
    assert all(each.exists() for each in own)
