"""Linking a kernel's object code into this process, with LLVM's loader but without numba."""

import builtins
import ctypes
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType
from typing import Any, get_args

import numpy as np
from llvmlite import binding as llvm

from paraeval.runtime.kernels.stored import numba_folder

_ENTRY = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object)
_LOCK = threading.Lock()

if hasattr(os, "register_at_fork"):
    # A child forked in the middle of a load would inherit a linker that is locked for ever.
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )


def load(code: bytes, symbol: str, source: Callable[..., Any]) -> Callable[[Any], Any]:
    """Return the compiled form of `source`, which takes a tuple of its arguments."""
    with _LOCK:
        linker = _linker()
        for record in _records(source.__annotations__.get("return")):
            _offer(record)
        linker.add_object_file(llvm.ObjectFileRef.from_data(code))
        linker.finalize_object()
        return _ENTRY(linker.get_function_address(symbol))


def symbol_of(value: type | np.dtype[Any]) -> str:
    """The name by which compiled code refers to a Python class or to a dtype."""
    if isinstance(value, np.dtype):
        return f"dtype:{value.str}"
    return f"class:{value.__module__}.{value.__qualname__}"


def _offer(value: type | np.dtype[Any]) -> None:
    llvm.add_symbol(symbol_of(value), id(value))


def _records(annotation: Any) -> Iterator[type]:
    """The named tuples in an annotation."""
    if is_record := hasattr(annotation, "_fields"):
        yield annotation
    for part in annotation.__annotations__.values() if is_record else get_args(annotation):
        yield from _records(part)


@functools.cache
def _linker() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    _offer(np.ndarray)
    for code in "?" + np.typecodes["AllInteger"] + "fd":
        _offer(np.dtype(np.dtype(code).str))
    _offer_numba_runtime()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)


def _offer_numba_runtime() -> None:
    """Name the C functions and objects that numba's code uses, as numba itself would."""
    runtime = _extension("numba.core.runtime._nrt_python")
    runtime.memsys_use_cpython_allocator()
    for name, address in runtime.c_helpers.items():
        llvm.add_symbol(name if name.startswith("_") else f"NRT_{name}", address)
    for name, address in _extension("numba._helperlib").c_helpers.items():
        llvm.add_symbol(f"numba_{name}", address)
    for name, value in vars(builtins).items():
        if isinstance(value, type) and issubclass(value, BaseException):
            llvm.add_symbol(f"PyExc_{name}", id(value))


def _extension(name: str) -> ModuleType:
    """Import one of numba's C modules, but not the package around it."""
    if name in sys.modules:
        return sys.modules[name]
    path = numba_folder().joinpath(*name.split(".")[1:]).with_suffix(EXTENSION_SUFFIXES[0])
    spec = spec_from_file_location(name, path)
    assert spec
    module = module_from_spec(spec)
    sys.modules.pop(name, None)  # numba must bind it to its package, if it is imported later.
    return module
