"""The decorators that mark hot loops, and the calls into their machine code.

When the package is built, `tools/kernels` compiles each kernel for the types in its annotations,
and links them all into one extension module.
"""

import builtins
import functools
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, NoReturn, TypeVar, cast, get_args

import numpy as np
from numpy.typing import NDArray

from paraeval_client.errors import ParaEvalError

Function = TypeVar("Function", bound=Callable[..., Any])

EXTENSION = "paraeval.runtime._compiled"
KERNELS: dict[str, Callable[..., Any]] = {}
"""The source of each kernel in the modules imported so far, by its name in the extension."""
COUNTS_REFERENCES: dict[Callable[..., Any], bool] = {}
"""Every function that a kernel may call, and whether it may make or return arrays."""
ARRAY_INTERFACE = import_module("numpy._core._multiarray_umath")._ARRAY_API
"""NumPy's table of C functions."""
_DTYPES = [np.dtype(code) for code in "? i1 i2 i4 i8 u1 u2 u4 u8 f4 f8".split()]  # noqa: SIM905
_REBUILD = "run `make kernels` in the checkout, or install it again"


def kernel(function: Function) -> Function:
    """For a function that Python calls, by position. It runs without the GIL or bounds checks."""
    name = f"{function.__module__}:{function.__name__}"
    native: Callable[[tuple[object, ...]], Any] | None = None

    @functools.wraps(function)
    def call(*arguments: object) -> Any:
        nonlocal native
        native = native or _load(name)
        return native(arguments)

    KERNELS[name] = function
    return cast(Function, inner_kernel(call))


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


def python_objects(source: Callable[..., Any]) -> tuple[object, ...]:
    """All that a kernel's machine code needs from Python. It finds each by its place here."""
    results = records(source.__annotations__.get("return"))
    return (ARRAY_INTERFACE, np.ndarray, raise_error, *_DTYPES, *results)


def records(annotation: Any) -> Iterator[type]:
    """The named tuples in an annotation."""
    if is_record := hasattr(annotation, "_fields"):
        yield annotation
    for part in annotation.__annotations__.values() if is_record else get_args(annotation):
        yield from records(part)


def raise_error(kind_and_message: str) -> NoReturn:
    kind, _, message = kind_and_message.partition(":")
    raise getattr(builtins, kind, RuntimeError)(message)


def _load(name: str) -> Callable[[tuple[object, ...]], Any]:
    try:
        native = getattr(import_module(EXTENSION), name)
    except (ModuleNotFoundError, AttributeError):
        raise ParaEvalError(f"the kernel {name} has not been built; {_REBUILD}") from None
    # Only a checkout's sources can change, so only its build carries fingerprints.
    if built_from := native.__doc__:
        from paraeval.runtime.fingerprints import fingerprint

        if built_from != fingerprint(KERNELS[name], COUNTS_REFERENCES):
            raise ParaEvalError(f"the kernel {name} has changed since it was built; {_REBUILD}")
    return functools.partial(native, python_objects(KERNELS[name]))
