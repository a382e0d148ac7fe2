"""`typing`, for the checker to run. Annotations are never evaluated, so little of it matters."""

from collections import Counter, OrderedDict, defaultdict, deque, namedtuple  # noqa: F401
from collections.abc import *  # noqa: F403

from _checker import unmodelled

TYPE_CHECKING = False
Dict = dict
List = list
Set = set
Tuple = tuple
DefaultDict = defaultdict
Deque = deque


class NamedTuple:
    def __new__(cls, typename, fields=(), **more):
        return namedtuple(typename, [*(name for name, _ in fields), *more])

    def __init_subclass__(cls):
        if NamedTuple not in cls.__bases__:
            return
        names = list(cls.__annotations__)
        defaults = [getattr(cls, name) for name in names if hasattr(cls, name)]
        fields = namedtuple(cls.__name__, names, defaults=defaults)
        for name in ["_fields", "_field_defaults", "__new__", "_make", "_asdict", "_replace"]:
            setattr(cls, name, vars(fields)[name])


class TypedDict:
    def __init_subclass__(cls, total=True):
        pass

    def __new__(cls, *args, **kwargs):
        return unmodelled() if cls is TypedDict else dict(*args, **kwargs)


def NewType(name, kind):
    return lambda value: value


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
