"""Kernels take and give what their annotations say."""

import gc
import sys
import tracemalloc
from importlib.util import module_from_spec, spec_from_file_location

import numpy as np
import pytest

pytest.importorskip("numba", reason="`make test` installs the compiler")

from paraeval.runtime.kernels import EXTENSION
from tests.kernels import samples
from tests.kernels.samples import Sums, Weighted, copy_into, make, overlapping, put, sum_rows, tail
from tools.kernels.building import SUFFIX, Build, build_extension
from tools.kernels.platforms import this_platform


@pytest.fixture(scope="module", autouse=True)
def extension(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    output = folder / f"samples{SUFFIX}"
    build_extension([samples.__name__], output, Build(folder, this_platform(), True, True))
    spec = spec_from_file_location(EXTENSION, output)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    with pytest.MonkeyPatch.context() as changes:
        changes.setitem(sys.modules, EXTENSION, module)
        yield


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
    with pytest.raises(ValueError, match="`__wrapped__`"):
        copy_into(np.arange(3), np.arange(2))


def test_a_build_with_bounds_checks_refuses_an_index_past_the_end():
    values = np.arange(3)
    assert put(values[:2], 1) is None
    with pytest.raises(IndexError):
        put(values[:2], 2)
    assert values.tolist() == [0, 7, 2]


def test_two_results_share_their_memory_until_both_are_gone():
    tracemalloc.start()
    whole, part = overlapping(1_000_000)
    whole[-1] = 5
    del whole
    held, last = tracemalloc.get_traced_memory()[0], part[-1]
    del part
    left = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert last == 5 and held > 8_000_000 and left < 300_000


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
