"""Joining a kernel with all that it calls, and making object code for any recent processor."""

import functools
import platform
from collections.abc import Callable
from typing import Any

from llvmlite import binding as llvm

from paraeval.runtime.kernels.compiler.lowering import Unlinked, lower
from paraeval.runtime.kernels.compiler.wrapping import wrapper_module

_IS_X86 = platform.machine().lower() in ("x86_64", "amd64")
_PROCESSOR = "x86-64-v2" if _IS_X86 else "generic"
"""What numpy also asks of an x86 processor, and every one made since 2011 has."""


def object_code(function: Callable[..., Any], symbol: str) -> bytes:
    compiled = lower(function)
    whole = llvm.parse_assembly(str(wrapper_module(compiled, symbol)))
    libraries = [compiled.library]
    for library in libraries:
        libraries += [callee for callee in library.callees if callee not in libraries]
        for module in _tidied(library):
            whole.link_in(module, preserve=True)
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    whole.verify()
    builder = _pass_builder(2)
    passes = builder.getModulePassManager()
    passes.add_refprune_pass()
    passes.run(whole, builder)
    code: bytes = _machine().emit_object(whole)
    return code


@functools.cache
def _tidied(library: Unlinked) -> list[Any]:
    """A function's modules, without the reference counts that cancel out."""
    modules = [llvm.parse_assembly(str(module)) for module in library.modules]
    for module in modules:
        builder, passes = _pass_builder(0), llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.add_refprune_pass()
        passes.run(module, builder)
    return modules


def _pass_builder(level: int) -> Any:
    return llvm.create_pass_builder(_machine(), llvm.create_pipeline_tuning_options(level))


@functools.cache
def _machine() -> Any:
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu=_PROCESSOR, opt=2, reloc="static" if _IS_X86 else "default", jit=True
    )
