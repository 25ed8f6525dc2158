"""From Python to LLVM's intermediate form, by numba.

Left to itself, numba optimises each function and makes machine code of it, together with all that
it calls, so a function is compiled again for each of its callers and theirs. Here it stops at the
intermediate form, which `optimising` then compiles once for the whole kernel.
"""

import functools
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Annotated, Any, get_args, get_origin

import numba
from numba.core import codegen, types
from numba.core.registry import CPUDispatcher, cpu_target
from numba.extending import typeof_impl

from paraeval.runtime.kernels import COUNTS_REFERENCES
from tools.kernels.primitives import add_primitives

_SCALARS = {bool: types.boolean, int: types.int64, float: types.float64}


class Unlinked(codegen.CodeLibrary):  # type: ignore[misc]
    """One function's modules, and the functions that it calls."""

    def __init__(self, generator: Any, name: str) -> None:
        super().__init__(generator, name)
        self.modules: list[Any] = []
        self.callees: dict[Unlinked, None] = {}

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(module)

    def add_linking_library(self, library: "Unlinked") -> None:
        self.callees[library] = None

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def get_function(self, *arguments: object) -> None:
        raise NotImplementedError

    get_llvm_str = get_asm_str = get_function


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """Keep one copy for `int`. LLVM makes use of a constant where it inlines a call."""
        return super().get_call_template(tuple(map(types.unliteral, arguments)), keywords)


def lower(function: Callable[..., Any]) -> Any:
    """Return numba's result for a kernel, with the types of its annotations."""
    parameters = inspect.signature(function).parameters.values()
    signature = tuple(_numba_type(parameter.annotation) for parameter in parameters)
    dispatcher = _dispatcher(function, True)
    dispatcher.compile(signature)
    return dispatcher.overloads[signature]


def _numba_type(annotation: Any) -> Any:
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if hasattr(annotation, "_fields"):
        fields = [_numba_type(field) for field in annotation.__annotations__.values()]
        return types.BaseTuple.from_types(fields, annotation)
    array, dimensions = (
        get_args(annotation) if get_origin(annotation) is Annotated else (annotation, 1)
    )
    *_, element = get_args(array)
    return types.Array(numba.from_dtype((*get_args(element), element)[0]), dimensions, "C")


@functools.cache
def _dispatcher(function: Callable[..., Any], counts_references: bool) -> Any:
    options = {
        "nopython": True,
        "error_model": "numpy",
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
        "_nrt": counts_references,
    }
    return _Dispatcher(function, targetoptions=options)


def _type_of_function(function: Callable[..., Any], context: object) -> Any:
    if function not in COUNTS_REFERENCES:
        return None
    return types.Dispatcher(_dispatcher(inspect.unwrap(function), COUNTS_REFERENCES[function]))


def _adapt_numba() -> None:
    typeof_impl.register(FunctionType)(_type_of_function)
    codegen.JITCPUCodegen.create_library = lambda self, name: Unlinked(self, name)
    codegen.JITCPUCodegen.set_env = lambda *arguments: None
    add_primitives()
    cpu_target.target_context.refresh()


_adapt_numba()
