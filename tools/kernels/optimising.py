"""Joining a kernel with all that it calls, and making object code of the whole."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm

from tools.kernels.lowering import Unlinked, lower
from tools.kernels.machines import parse, target_machine
from tools.kernels.platforms import Platform
from tools.kernels.wrapping import wrapper_module

_MEMORY = Path(__file__).with_name("memory.ll")
_NUMBAS_RUNTIME = ("NRT_", "numba_", "_ZN")


def object_code(source: Callable[..., Any], symbol: str, platform: Platform) -> bytes:
    compiled = lower(source)
    whole = parse(wrapper_module(source, compiled, symbol), platform)
    whole.link_in(parse(_MEMORY.read_text(encoding="utf-8"), platform))
    for library in _reached(compiled.library):
        for module in _tidied(library, platform):
            whole.link_in(module, preserve=True)
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    whole.get_function(symbol).visibility = "hidden"
    whole.verify()
    builder = _pass_builder(3, platform)
    builder.getModulePassManager().run(whole, builder)
    _refuse_numbas_runtime(whole)
    code: bytes = target_machine(platform).emit_object(whole)
    return code


def _reached(first: Unlinked) -> list[Unlinked]:
    libraries = [first]
    for library in libraries:
        libraries += [callee for callee in library.callees if callee not in libraries]
    return [library for library in libraries if library.name != "nrt"]  # memory.ll replaces it.


@functools.cache
def _tidied(library: Unlinked, platform: Platform) -> list[Any]:
    """A function's modules, without the reference counts that cancel out."""
    modules = [parse(module, platform) for module in library.modules]
    for module in modules:
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.add_refprune_pass()
        passes.run(module, _pass_builder(0, platform))
    return modules


def _pass_builder(level: int, platform: Platform) -> Any:
    tuning = llvm.create_pipeline_tuning_options(level)
    return llvm.create_pass_builder(target_machine(platform), tuning)


def _refuse_numbas_runtime(module: Any) -> None:
    """The linker would let these pass, and the extension would then fail to load."""
    needed = [each.name for each in module.functions if each.is_declaration]
    if missing := [name for name in needed if name.startswith(_NUMBAS_RUNTIME)]:
        raise NotImplementedError(f"it needs {', '.join(missing)}, which only numba has")
