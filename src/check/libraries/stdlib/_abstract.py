"""The metaclass of `collections.abc` and `numbers`."""

from typing import Any

from _checker import attributes_of, some_bool


class Abstract:
    """A class's own `_holds` says which values belong to it without deriving from it."""

    def __instancecheck__(cls, value: object) -> bool:
        own = attributes_of(cls)
        if "_holds" in own and own["_holds"](value):
            return True
        # Nothing derives from this class, so the answer is False unless the value is unknown.
        return isinstance(value, (Abstract, *own.get("_registered", ())))

    def __subclasscheck__(cls, other: Any) -> bool:
        own = attributes_of(cls)
        return ("_holds" in own or "_registered" in own) and some_bool()


class Base(metaclass=Abstract):  # pyrefly: ignore[invalid-inheritance]
    @classmethod
    def register(cls: Any, other: type) -> type:
        cls._registered = (*attributes_of(cls).get("_registered", ()), other)
        return other
