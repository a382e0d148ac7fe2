"""`collections.abc`, for the checker to run."""

from enum import Enum
from types import FunctionType
from typing import Any

import _dicts
from _abstract import Base
from _checker import surely, unmodelled


def _having(method: str) -> Any:
    """Python's own collections have every method that we ask this about."""

    def holds(value: Any) -> bool:
        if value is None or isinstance(value, (int, float, slice)):
            return False
        if surely(isinstance(value, type)):
            return issubclass(value, Enum)
        if surely(callable(value)) and isinstance(value, FunctionType):
            return False
        return isinstance(value, (str, tuple, list, range, set, dict)) or hasattr(value, method)

    return holds


class Iterable(Base):
    _holds = _having("__iter__")


class Sized(Base):
    _holds = _having("__len__")


class Callable(Base):
    _holds = callable


class Collection(Sized, Iterable):
    _holds = _having("__len__")


class Sequence(Collection):
    def _holds(value: object) -> bool:
        return isinstance(value, (str, tuple, list, range))

    def __iter__(self: Any) -> Any:
        return (self[index] for index in range(len(self)))

    def __contains__(self, value: object) -> bool:
        return value in list(self)

    def index(self, value: object) -> int:
        return list(self).index(value)

    def count(self, value: object) -> int:
        return list(self).count(value)


class MutableSequence(Sequence):
    def _holds(value: object) -> bool:
        return isinstance(value, list)

    def append(self: Any, value: object) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values):
            self.append(value)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self: Any, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self: Any, value: object) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        unmodelled(self)

    reverse = clear


class Mapping(Collection):
    def _holds(value: object) -> bool:
        return isinstance(value, dict)

    def __contains__(self: Any, key: object) -> bool:
        return key in list(self)

    def get(self: Any, key: object, default: object = None) -> Any:
        return self[key] if key in self else default

    keys, values, items = _dicts._dict_keys, _dicts._dict_values, _dicts._dict_items


class MutableMapping(Mapping):
    _holds = Mapping._holds
    update, setdefault, pop = _dicts._dict_update, _dicts._dict_setdefault, _dicts._dict_pop

    def popitem(self) -> Any:
        return _dicts._dict_popitem(self, last=False)

    def clear(self: Any) -> None:
        for key in list(self):
            del self[key]
