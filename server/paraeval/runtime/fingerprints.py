"""Hashing all that a kernel's machine code is made from, to tell when it must be built again."""

import functools
import hashlib
import inspect
from collections.abc import Callable, Mapping
from enum import EnumType
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

Source = Callable[..., Any]
_CONSTANTS = (int, float, str, bytes, np.generic, np.dtype, type, type(None))


def fingerprint(source: Source, kernels: Mapping[Source, bool]) -> str:
    """Comments, line numbers and the rest of a kernel's module do not count."""
    parts = [(_digest(each), kernels.get(each)) for each in reached(source, kernels)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def reached(source: Source, kernels: Mapping[Source, bool]) -> list[Source]:
    """A kernel, and all that it calls."""
    found = [source]
    for caller in found:
        for value in _used_by(caller).values():
            if isinstance(value, FunctionType) and value in kernels and value not in found:
                found.append(value)
    return found


@functools.cache
def _used_by(function: Source) -> dict[str, object]:
    """The global values that a function names, directly or as attributes of our modules."""
    source = inspect.unwrap(function)
    names, scopes = _names(source.__code__), [source.__globals__]
    used: dict[str, object] = {}
    for scope in scopes:
        for name in filter(scope.__contains__, names):
            value = used[f"{scope['__name__']}.{name}"] = scope[name]
            if isinstance(value, ModuleType) and value.__name__.startswith("paraeval."):
                scopes += [] if vars(value) in scopes else [vars(value)]
    return used


def _names(code: CodeType) -> list[str]:
    nested = [each for each in code.co_consts if isinstance(each, CodeType)]
    return [*code.co_names, *(name for each in nested for name in _names(each))]


@functools.cache
def _digest(function: Source) -> str:
    source = inspect.unwrap(function)
    parts = source.__code__, source.__defaults__, source.__annotations__, _used_by(function)
    return hashlib.sha256(repr(_described(parts)).encode()).hexdigest()


def _described(value: Any) -> object:
    """A value in a form whose `repr` is whole, and is the same in every process."""
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, _described(value.co_consts)
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, EnumType):
        return repr(value.__members__)
    if isinstance(value, type) and issubclass(value, tuple):
        return value, _described(inspect.get_annotations(value))
    if isinstance(value, dict | tuple):
        items = value.items() if isinstance(value, dict) else value
        return type(value), [_described(each) for each in items]
    if get_origin(value) in (np.ndarray, NDArray):  # NumPy's releases spell the rest differently.
        return np.ndarray, _described(get_args(value)[-1])
    if get_origin(value) is np.dtype:
        return _described(get_args(value)[0])
    if get_origin(value):
        return get_origin(value), _described(get_args(value))
    if isinstance(value, _CONSTANTS):
        return value
    return getattr(value, "__module__", None), getattr(value, "__name__", type(value))
