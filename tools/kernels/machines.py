"""LLVM's maker of machine code for a platform."""

import functools
from typing import Any

from llvmlite import binding as llvm

from tools.kernels.platforms import Platform


@functools.cache
def target_machine(platform: Platform) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(platform.triple)
    return target.create_target_machine(platform.processor, opt=3, reloc="pic", codemodel="default")


def parse(module: object, platform: Platform) -> Any:
    """Read a module, or its text, as code for a platform."""
    parsed = llvm.parse_assembly(str(module))
    parsed.triple, parsed.data_layout = platform.triple, str(target_machine(platform).target_data)
    return parsed
