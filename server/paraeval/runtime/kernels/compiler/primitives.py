"""The little that kernels need from LLVM and that numba does otherwise, or not at all."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.runtime import nrtdynmod
from numba.extending import lower_builtin, type_callable
from numba.np import arrayobj

from paraeval.runtime.kernels import prefetch

_FOR_READING, _KEEP_CLOSE, _AS_DATA = map(cgutils.int32_t, (0, 3, 1))


def add_primitives() -> None:
    type_callable(prefetch)(lambda context: lambda array, row: types.none)
    lower_builtin(prefetch, types.Array, types.Integer)(_prefetch)
    nrtdynmod._define_atomic_inc_dec = _define_counting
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


def _define_counting(module: Any, operation: str, ordering: str) -> Any:
    """Count references without locking, since only the thread that made an array counts them."""
    kind = ir.FunctionType(cgutils.intp_t, [cgutils.intp_t.as_pointer()])
    function = ir.Function(module, kind, f"count_{operation}")
    builder, (count,) = ir.IRBuilder(function.append_basic_block()), function.args
    changed = getattr(builder, operation)(builder.load(count), cgutils.intp_t(1))
    builder.store(changed, count)
    builder.ret(changed)
    return function
