"""Kernels take and give what their annotations say, and load without numba."""

import gc
import os
import platform
import re
import shutil
import subprocess
import sys
import tracemalloc
from typing import NamedTuple

import numpy as np
import pytest

from paraeval.arrays import FloatMatrix, Floats, Ints
from paraeval.runtime.kernels import inner_kernel, kernel, workers
from paraeval.runtime.kernels.entries import ENTRIES
from paraeval.runtime.kernels.everything import load_every_kernel
from paraeval_client.errors import ParaEvalError


class Weighted(NamedTuple):
    values: FloatMatrix
    scale: float


class Sums(NamedTuple):
    rows: Floats
    count: int


@inner_kernel
def _zeros(count: int) -> Floats:
    return np.zeros(count)


@kernel
def sum_rows(weighted: Weighted, negate: bool) -> tuple[Sums, bool]:
    sums = _zeros(len(weighted.values))
    for row in range(len(sums)):
        sums[row] = weighted.values[row].sum() * (-weighted.scale if negate else weighted.scale)
    return Sums(sums, len(sums)), not negate


@kernel
def tail(values: Ints) -> Ints:
    return values[1:]


@kernel
def make(count: int) -> Floats:
    return _zeros(count)


@kernel
def untypable(count: int) -> int:
    return count.no_such_attribute


def run(program, **environment):
    return subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("shape", [(0, 3), (1, 1), (4, 0), (7, 5)])
def test_arrays_numbers_and_named_tuples_go_in_and_come_out(shape):
    values = np.random.default_rng(0).integers(-9, 9, shape).astype(float)
    values.flags.writeable = False
    sums, flag = sum_rows(Weighted(values, 2), np.True_)
    assert type(sums) is Sums and flag is False
    assert (sums.rows.tolist(), sums.count) == ((-2 * values.sum(axis=1)).tolist(), shape[0])


@pytest.mark.parametrize(
    "values",
    [
        [[1.0]],
        None,
        np.ones(3),
        np.ones((3, 3), np.float32),
        np.ones((3, 3), np.int64),
        np.ones((3, 3), np.dtype(float).newbyteorder()),
        np.ones((3, 3)).T,
        np.ones((3, 3))[:, :2],
    ],
)
def test_an_array_of_another_kind_is_refused_by_name(values):
    problem = "sum_rows: `values` of `weighted` must be a contiguous 2-D array of float64"
    with pytest.raises(TypeError, match=problem):
        sum_rows(Weighted(values, 1.0), False)


@pytest.mark.parametrize("arguments", [(), (1, 2), (1.5,), ("1",), (None,), (1 << 63,)])
def test_other_wrong_arguments_are_refused(arguments):
    with pytest.raises(TypeError, match="make: "):
        make(*arguments)


def test_a_kernels_error_reaches_its_caller():
    with pytest.raises(ValueError, match="negative"):
        make(-1)
    with pytest.raises(MemoryError):
        make(1 << 55)


def test_a_view_of_an_argument_outlives_the_argument():
    values = np.arange(1_000_000)
    view = tail(values)
    del values
    gc.collect()
    assert view[-1] == 999_999


def test_calls_keep_no_memory_and_no_references():
    values = np.ones((1000, 1))
    sum_rows(Weighted(values, 1.0), False)
    counts = [sys.getrefcount(each) for each in (values, values.dtype, Sums)]
    tracemalloc.start()
    held = [sum_rows(Weighted(values, 1.0), False) for _ in range(1000)]
    assert tracemalloc.get_traced_memory()[0] > 8_000_000
    held.clear()
    left = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert left < 300_000  # Python keeps small tuples for reuse.
    assert [sys.getrefcount(each) for each in (values, values.dtype, Sums)] == counts


def test_a_kernel_that_does_not_compile_says_why_and_harms_no_other():
    with pytest.raises(ParaEvalError, match="(?s)untypable.*no_such_attribute"):
        untypable(1)
    assert make(2).tolist() == [0, 0]


def test_numbas_settings_and_the_current_folder_do_not_reach_the_compiler(tmp_path):
    (tmp_path / "numba.py").write_text("raise SystemExit('not the real numba')")
    program = (
        "import os, sys; from paraeval.text.hash_tables import table_size; sys.path.remove(''); "
        f"os.chdir({str(tmp_path)!r}); print(table_size(100))"
    )
    done = run(program, PARAEVAL_CACHE=str(tmp_path), NUMBA_DISABLE_JIT="1")
    assert (done.stdout.strip(), done.stderr.count("compiling kernels")) == ("256", 1)


def test_a_path_object_on_the_import_path_does_not_stop_the_compiler(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, tmp_path])
    assert workers._Workers().compile(ENTRIES[f"{__name__}:tail"].symbol)


def test_a_compiler_that_died_while_idle_is_not_taken_for_a_closed_stdout():
    worker = workers._Worker()
    worker._process.kill()
    worker._process.wait()
    with pytest.raises(ParaEvalError, match="the compiler died"):
        worker.compile("any")
    worker.stop()


def test_a_child_forked_while_a_thread_loads_a_kernel_can_load_its_own():
    program = """
import os, signal, threading
from paraeval.runtime.kernels.loading import _LOCK
from paraeval.text.hash_tables import table_size
_LOCK.acquire()
threading.Timer(0.1, _LOCK.release).start()
if not os.fork():
    signal.alarm(60)
    print(table_size(100), flush=True)
    os._exit(0)
os.wait()
"""
    assert run(program).stdout == "256\n"


def test_scoring_imports_no_numba_and_leaves_a_programs_own_numba_working():
    program = (
        "import sys, paraeval"
        "; score = lambda: paraeval.score(hypotheses=['a b'], references=['a b'])"
        "; before = score(); assert not {'numba', 'scipy'} & sys.modules.keys()"
        "; import numba, numpy; assert numba.njit(lambda: numpy.ones(3))().sum() == 3"
        "; assert score() == before"
    )
    done = run(program)
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("objdump"), reason="needs x86 and objdump"
)
def test_no_kernel_needs_a_newer_processor_than_numpy_does(tmp_path):
    assert load_every_kernel(with_table_builder=True) > 50
    own = [entry for entry in ENTRIES.values() if entry.name.startswith("paraeval.")]
    for number, entry in enumerate(own):
        (tmp_path / f"{number}.o").write_bytes(entry.compile())
    listing = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", *tmp_path.iterdir()])
    instructions = set(re.findall(r":\t(\w+)", listing.decode()))
    assert "popcnt" in instructions
    newer = re.compile(r"v\w+|lzcnt|andn|bextr|bls\w+|bzhi|pdep|pext|(mul|ror|sar|shl|shr)x|movbe")
    assert not list(filter(newer.fullmatch, instructions))
