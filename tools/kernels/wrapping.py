"""The function through which Python calls a kernel.

It takes the kernel's `python_objects` and a tuple of the arguments, checks each argument's type,
and runs the kernel without the GIL. It names only functions of Python's, which every linker finds.
Arrays are borrowed for the call, so they have no reference count for threads to contend over.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target
from numba.np.arrayobj import populate_array
from numba.np.numpy_support import as_dtype

from paraeval.runtime.kernels import ARRAY_INTERFACE, python_objects, raise_error

_OBJECT, _INT, _SIZE = cgutils.voidptr_t, cgutils.int32_t, cgutils.intp_t
# numpy's `PyArrayObject`, whose layout is part of its binary interface.
_ARRAY = {
    "head": ir.ArrayType(_OBJECT, object.__basicsize__ // ctypes.sizeof(ctypes.c_void_p)),
    "data": _OBJECT,
    "dimensions": _INT,
    "shape": _SIZE.as_pointer(),
    "strides": _SIZE.as_pointer(),
    "base": _OBJECT,
    "dtype": _OBJECT,
    "flags": _INT,
}
_C_CONTIGUOUS, _WRITEABLE, _EQUAL = 1, 0x400, 2
_NEW_FROM_DESCR, _SET_BASE_OBJECT = 94, 282
"""Places in numpy's table of functions, which are part of that interface too."""
_NULL = _OBJECT(None)


def wrapper_module(source: Callable[..., Any], compiled: Any, symbol: str) -> Any:
    module = cpu_target.target_context.create_module(symbol)
    function = ir.Function(module, ir.FunctionType(_OBJECT, [_OBJECT, _OBJECT]), symbol)
    _Wrapper(function, compiled.fndesc, python_objects(source)).build(compiled.signature)
    return module


class _Wrapper:
    def __init__(self, function: Any, descriptor: Any, objects: tuple[object, ...]) -> None:
        self._context = cpu_target.target_context.subtarget(enable_nrt=True)
        self._descriptor = descriptor
        self._builder = ir.IRBuilder(function.append_basic_block())
        self._python = self._context.get_python_api(self._builder)
        self._places = {id(value): place for place, value in enumerate(objects)}
        _, given = function.args
        self._objects, self._arguments = (self._python.tuple_getitem(given, at) for at in (0, 1))

    def build(self, signature: Any) -> None:
        builder, python, convention = self._builder, self._python, self._context.call_conv
        names = [f"`{name}`" for name in self._descriptor.args]
        arguments = self._items(self._arguments, signature.args, names, "the arguments")
        kernel = self._context.declare_function(builder.module, self._descriptor)
        thread = python.save_thread()
        status, result = convention.call_function(
            builder, kernel, signature.return_type, signature.args, arguments
        )
        python.restore_thread(thread)
        with cgutils.if_unlikely(builder, status.is_error):
            self._raise(builder.bitcast(status.excinfoptr, _OBJECT))
        boxed = self._box(signature.return_type, result)
        self._context.nrt.decref(builder, signature.return_type, result)
        builder.ret(boxed)

    def _items(self, value: Any, kinds: Any, names: list[str], name: str) -> list[Any]:
        size = self._python.tuple_size(value)
        self._require(size, _SIZE(len(kinds)), f"{name} must be a tuple of {len(kinds)}")
        return [
            self._unbox(self._python.tuple_getitem(value, place), kind, names[place])
            for place, kind in enumerate(kinds)
        ]

    def _unbox(self, value: Any, kind: Any, name: str) -> Any:
        if isinstance(kind, types.Array):
            return self._unbox_array(value, kind, name)
        if isinstance(kind, types.BaseNamedTuple):
            items = self._items(
                value, kind, [f"`{field}` of {name}" for field in kind.fields], name
            )
            return self._context.make_tuple(self._builder, kind, items)
        if kind == types.boolean:
            native = self._builder.icmp_signed(">", self._python.object_istrue(value), _INT(0))
        elif kind == types.float64:
            native = self._python.float_as_double(value)
        else:
            native = self._python.long_as_longlong(value)
        self._require(self._python.err_occurred(), _NULL, f"{name} must be {kind}")
        return native

    def _unbox_array(self, value: Any, kind: Any, name: str) -> Any:
        builder = self._builder
        problem = f"{name} must be a contiguous {kind.ndim}-D array of {kind.dtype}"
        is_array = self._call("PyObject_IsInstance", _INT, value, self._object(np.ndarray))
        self._require(is_array, _INT(1), problem)
        start = builder.bitcast(value, ir.LiteralStructType(_ARRAY.values()).as_pointer())
        fields = dict(zip(_ARRAY, cgutils.unpack_tuple(builder, builder.load(start)), strict=True))
        dtypes = fields["dtype"], self._object(as_dtype(kind.dtype))
        is_equal = self._call("PyObject_RichCompareBool", _INT, *dtypes, _INT(_EQUAL))
        self._require(is_equal, _INT(1), problem)
        self._require(fields["dimensions"], _INT(kind.ndim), problem)
        self._require(builder.and_(fields["flags"], _INT(_C_CONTIGUOUS)), _INT(1), problem)
        array = self._context.make_array(kind)(self._context, builder)
        shape, strides = (
            [builder.load(cgutils.gep(builder, fields[field], axis)) for axis in range(kind.ndim)]
            for field in ("shape", "strides")
        )
        data, size = builder.bitcast(fields["data"], array.data.type), as_dtype(kind.dtype).itemsize
        populate_array(array, data, shape, strides, size, meminfo=None)
        return array._getvalue()

    def _box(self, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            return self._box_array(kind, value)
        if kind == types.none:
            return self._call("Py_BuildValue", _OBJECT, self._text(""), more=[])
        if not isinstance(kind, types.BaseTuple):
            return self._python.from_native_value(kind, value)
        items = map(self._box, kind, cgutils.unpack_tuple(self._builder, value))
        layout = self._text(f"({'N' * len(kind)})")
        if isinstance(kind, types.BaseNamedTuple):
            record = self._object(kind.instance_class)
            return self._call("PyObject_CallFunction", _OBJECT, record, layout, more=list(items))
        return self._call("Py_BuildValue", _OBJECT, layout, more=list(items))

    def _box_array(self, kind: Any, value: Any) -> Any:
        builder, python = self._builder, self._python
        array = self._context.make_array(kind)(self._context, builder, value)
        boxed = self._view(kind, array)
        result = cgutils.alloca_once_value(builder, boxed)
        with (
            cgutils.if_likely(builder, cgutils.is_not_null(builder, boxed)),
            builder.if_else(cgutils.is_null(builder, array.meminfo)) as (borrowed, owned),
        ):
            with borrowed:  # A view of an argument would not keep the argument alive.
                builder.store(python.call_method(boxed, "copy"), result)
                python.decref(boxed)
            with owned:
                self._context.nrt.incref(builder, kind, value)
                self._numpy(_SET_BASE_OBJECT, _INT, boxed, self._capsule(array.meminfo))
        return builder.load(result)

    def _view(self, kind: Any, array: Any) -> Any:
        dtype = self._object(as_dtype(kind.dtype))
        self._python.incref(dtype)  # The new array takes this reference.
        shape, strides = (array._get_ptr_by_name(field) for field in ("shape", "strides"))
        layout = _INT(kind.ndim), shape, strides, array.data, _INT(_WRITEABLE * kind.mutable)
        return self._numpy(
            _NEW_FROM_DESCR, _OBJECT, self._object(np.ndarray), dtype, *layout, _NULL
        )

    def _capsule(self, block: Any) -> Any:
        kind = ir.FunctionType(ir.VoidType(), [_OBJECT])
        release = cgutils.get_or_insert_function(self._builder.module, kind, "release_capsule")
        return self._call("PyCapsule_New", _OBJECT, block, _NULL, release)

    def _numpy(self, place: int, result: Any, *arguments: Any) -> Any:
        builder = self._builder
        table = self._call("PyCapsule_GetPointer", _OBJECT, self._object(ARRAY_INTERFACE), _NULL)
        kind = ir.FunctionType(result, [each.type for each in arguments])
        functions = builder.bitcast(table, kind.as_pointer().as_pointer())
        return builder.call(builder.load(cgutils.gep(builder, functions, place)), arguments)

    def _require(self, found: Any, expected: Any, problem: str) -> None:
        with cgutils.if_unlikely(self._builder, self._builder.icmp_unsigned("!=", found, expected)):
            self._python.err_clear()
            self._raise(self._text(f"TypeError:{self._descriptor.qualname}: {problem}"))

    def _raise(self, text: Any) -> None:
        arguments = self._object(raise_error), self._text("s")
        self._builder.ret(self._call("PyObject_CallFunction", _OBJECT, *arguments, more=[text]))

    def _call(self, name: str, result: Any, *arguments: Any, more: list[Any] | None = None) -> Any:
        kind = ir.FunctionType(result, [each.type for each in arguments], var_arg=more is not None)
        function = cgutils.get_or_insert_function(self._builder.module, kind, name)
        return self._builder.call(function, [*arguments, *(more or [])])

    def _object(self, value: object) -> Any:
        return self._python.tuple_getitem(self._objects, self._places[id(value)])

    def _text(self, text: str) -> Any:
        return self._context.insert_const_string(self._builder.module, text)
