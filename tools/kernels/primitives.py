"""The little that kernels need from LLVM and that numba does otherwise, or not at all."""

from typing import Any

from llvmlite import ir
from numba.core import callconv, cgutils, pythonapi, types
from numba.extending import lower_builtin, type_callable
from numba.np import arrayobj

from paraeval.runtime.kernels import prefetch

_FOR_READING, _KEEP_CLOSE, _AS_DATA = map(cgutils.int32_t, (0, 3, 1))
_NO_DETAILS = "raised in a kernel, which cannot show values; run its `__wrapped__` to see them"


def add_primitives() -> None:
    type_callable(prefetch)(lambda context: lambda array, row: types.none)
    lower_builtin(prefetch, types.Array, types.Integer)(_prefetch)
    pythonapi.PythonAPI.serialize_object = _error_text
    callconv.CPUCallConv.set_dynamic_user_exc = _error_without_values
    arrayobj.fix_integer_index = _plain_index


def _prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    offset = builder.mul(row, builder.extract_value(array.strides, 0))
    address = cgutils.pointer_add(builder, array.data, offset, cgutils.voidptr_t)
    operands = [address, _FOR_READING, _KEEP_CLOSE, _AS_DATA]
    kind = ir.FunctionType(ir.VoidType(), [operand.type for operand in operands])
    builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), operands)
    return context.get_dummy_value()


def _plain_index(context: Any, builder: Any, kind: Any, index: Any, size: Any) -> Any:
    """No index counts from the end, since testing each one's sign slows the aligner."""
    return context.cast(builder, index, kind, types.intp if kind.signed else types.uintp)


def _error_text(python: Any, error: tuple[type, tuple[object, ...], object]) -> Any:
    """What a kernel raises is text for `raise_error`, and not a pickle that needs numba."""
    kind, details, _ = error
    message = " ".join(each for each in details if isinstance(each, str)) or _NO_DETAILS
    text = python.context.insert_const_string(python.module, f"{kind.__name__}:{message}")
    return text.bitcast(callconv.excinfo_ptr_t)


def _error_without_values(
    convention: Any, builder: Any, kind: type, details: Any, *_: object, **__: object
) -> None:
    convention.set_static_user_exc(builder, kind, details)
