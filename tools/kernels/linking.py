"""Linking kernels' object code into a module that Python can import."""

import ctypes
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from llvmlite import ir

from tools.kernels.machines import parse, target_machine
from tools.kernels.platforms import Platform

_POINTER, _INT, _SIZE = ir.IntType(8).as_pointer(), ir.IntType(32), ir.IntType(64)
_NULL = _POINTER(None)
_METH_VARARGS = _INT(1)
_HEAD_WORDS = object.__basicsize__ // ctypes.sizeof(ctypes.c_void_p)


class Export(NamedTuple):
    name: str
    symbol: str
    doc: str
    code: Path


def link(exports: list[Export], name: str, output: Path, platform: Platform) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        definition, linked = Path(scratch, "definition.o"), Path(scratch, output.name)
        module = parse(_definition(exports, name, platform), platform)
        definition.write_bytes(target_machine(platform).emit_object(module))
        command = [sys.executable, "-m", "ziglang", "build-lib", "-dynamic", "-lc"]
        command += ["-OReleaseFast", *platform.linker_flags, f"-femit-bin={linked}"]
        command += ["--cache-dir", scratch, "--global-cache-dir", scratch]
        subprocess.run([*command, definition, *(each.code for each in exports)], check=True)
        output.write_bytes(linked.read_bytes())


def _definition(exports: list[Export], name: str, platform: Platform) -> Any:
    """The `PyModuleDef` that lists the kernels, and the function that hands it to Python."""
    module = ir.Module()
    methods = [_method(module, export) for export in exports]
    methods.append(ir.Constant(methods[0].type, None))
    fields = {
        "base": ir.Constant(ir.ArrayType(_POINTER, _HEAD_WORDS + 3), None),
        "name": _text(module, name),
        "doc": _NULL,
        "size": _SIZE(0),
        "methods": _variable(module, ir.Constant.literal_array(methods)),
        **dict.fromkeys(["slots", "traverse", "clear", "free"], _NULL),
    }
    definition = _variable(module, ir.Constant.literal_struct(list(fields.values())))
    ready = ir.Function(module, ir.FunctionType(_POINTER, [_POINTER]), "PyModuleDef_Init")
    start = ir.Function(module, ir.FunctionType(_POINTER, []), f"PyInit_{name.split('.')[-1]}")
    if platform.system == "win32":
        start.linkage = "dllexport"
    builder = ir.IRBuilder(start.append_basic_block())
    builder.ret(builder.call(ready, [definition]))
    return module


def _method(module: Any, export: Export) -> Any:
    """A `PyMethodDef`."""
    function = ir.Function(module, ir.FunctionType(_POINTER, [_POINTER] * 2), export.symbol)
    name, doc = _text(module, export.name), _text(module, export.doc)
    return ir.Constant.literal_struct([name, function.bitcast(_POINTER), _METH_VARARGS, doc])


def _text(module: Any, text: str) -> Any:
    data = bytearray(f"{text}\0".encode())
    return _variable(module, ir.Constant(ir.ArrayType(ir.IntType(8), len(data)), data))


def _variable(module: Any, value: Any) -> Any:
    variable = ir.GlobalVariable(module, value.type, module.get_unique_name("data"))
    variable.initializer, variable.linkage = value, "internal"
    return variable.bitcast(_POINTER)
