"""jaxtyping's annotations, which let a function be checked that nobody calls."""

from collections.abc import Callable


class _Annotation:
    """The interpreter reads these three attributes."""

    def __init__(self, dtype_name: str | None, array_type: object, axes: str) -> None:
        self.dtype_name, self.array_type, self.axes = dtype_name, array_type, axes

    def __or__(self, other: object) -> "_Annotation":
        return self

    __ror__ = __or__


class _Kind:
    def __init__(self, dtype_name: str | None) -> None:
        self.dtype_name = dtype_name

    def __getitem__(self, parts: tuple[object, str]) -> _Annotation:
        return _Annotation(self.dtype_name, *parts)


def jaxtyped(function: Callable | None = None, *, typechecker: object = None) -> Callable:
    if function is None:
        return jaxtyped
    setattr(function, "__enforces_annotations__", True)
    return function


Float = _Kind("float32")
Int = _Kind("int")
Integer = _Kind("int")
UInt = _Kind("uint8")
Bool = _Kind("bool")
Complex = _Kind("complex64")
BFloat16 = _Kind("bfloat16")
Float16 = _Kind("float16")
Float32 = _Kind("float32")
Float64 = _Kind("float64")
Int8 = _Kind("int8")
Int16 = _Kind("int16")
Int32 = _Kind("int32")
Int64 = _Kind("int64")
UInt8 = _Kind("uint8")
UInt16 = _Kind("uint16")
UInt32 = _Kind("uint32")
UInt64 = _Kind("uint64")
Complex64 = _Kind("complex64")
Complex128 = _Kind("complex128")
Shaped = Num = Real = Inexact = _Kind(None)
