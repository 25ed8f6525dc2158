"""The decorators that turn hot loops into machine code.

numba compiles a kernel in another process, once, for the types in its annotations. The code is
cached, and is loaded without numba, which takes longer to import than most commands take to run.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

from paraeval.runtime.kernels.entries import ENTRIES, Entry, Urgency

Function = TypeVar("Function", bound=Callable[..., Any])

COUNTS_REFERENCES: dict[Callable[..., Any], bool] = {}
"""Every function that a kernel may call, and whether it may make or return arrays."""


def kernel(function: Function) -> Function:
    """For a function that Python calls, by position. It runs without the GIL or bounds checks."""
    return _enter(function, Urgency.USUAL)


def large_kernel(function: Function) -> Function:
    """A kernel so slow to compile that it starts early, while the other cores work ahead."""
    return _enter(function, Urgency.FIRST)


def rare_kernel(function: Function) -> Function:
    """A kernel that the default metrics import but do not call, and so is not worked on ahead."""
    return _enter(function, Urgency.ON_DEMAND)


def inner_kernel(function: Function) -> Function:
    """For a function that only kernels call."""
    COUNTS_REFERENCES[function] = True
    return function


def leaf_kernel(function: Function) -> Function:
    """An inner kernel that makes no array and returns none, and so counts no references."""
    COUNTS_REFERENCES[function] = False
    return function


def prefetch(array: NDArray[Any], row: int) -> None:
    """In a kernel, have the processor fetch a row that will soon be read. Any row is safe."""


def _enter(function: Function, urgency: Urgency) -> Function:
    entry = Entry(function, urgency)

    @functools.wraps(function)
    def call(*arguments: object) -> Any:
        return (entry.native or entry.load())(arguments)

    ENTRIES[entry.name] = entry
    return cast(Function, inner_kernel(call))
