"""`typing`, for the checker to run. Annotations are never evaluated, so little of it matters."""

from collections import namedtuple

TYPE_CHECKING = False


class NamedTuple:
    def __init_subclass__(cls):
        if NamedTuple not in cls.__bases__:
            return
        names = list(cls.__annotations__)
        defaults = [getattr(cls, name) for name in names if hasattr(cls, name)]
        fields = namedtuple(cls.__name__, names, defaults)
        for name in ["_fields", "__new__", "_asdict", "_replace"]:
            setattr(cls, name, getattr(fields, name))


def cast(kind, value):
    return value


def overload(function):
    return function


final = overload
override = overload


class _Optional:
    def __getitem__(self, kind):
        return kind


Optional = _Optional()
