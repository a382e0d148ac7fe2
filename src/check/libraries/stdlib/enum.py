"""`enum`, for the checker to run."""

from functools import cached_property
from typing import Any

from _checker import (
    attributes_of,
    lost,
    new_instance,
    some_int,
    some_value,
    store_attribute,
    surely,
    unmodelled,
)


class auto: ...


class EnumType:
    def __call__(cls: Any, value: Any, names: Any = None, **options: Any) -> Any:
        if names is not None:
            return unmodelled()
        candidates = []
        for member in cls:
            is_it = value is member or value == member._value_
            if surely(is_it):
                return member
            if not surely(not is_it):
                candidates.append(member)
        found = candidates[some_int()] if candidates else cls._missing_(value)
        if found is None:
            raise ValueError(f"{cls.__name__} has no member with this value")
        return found

    def __iter__(cls: Any) -> Any:
        return (member for name, member in cls.__members__.items() if member._name_ == name)

    def __len__(cls: Any) -> int:
        return len(list(cls))

    def __bool__(cls) -> bool:
        return True

    def __getitem__(cls: Any, name: str) -> Any:
        return cls.__members__[name]

    def __contains__(cls: Any, value: Any) -> bool:
        return any(value is member or value == member._value_ for member in cls)


EnumMeta = EnumType


def _is_member(name: str, value: Any) -> bool:
    is_private = name[:2] == "__" or name[0] == name[-1] == "_"
    # Of all that can be called, only a function has a type that we don't model.
    is_function = callable(value) and not surely(
        isinstance(value, type) or isinstance(type(value), type)
    )
    is_method = is_function or isinstance(value, (property, staticmethod, cached_property))
    return not (is_private or surely(is_method))


def _make_member(cls: Any, name: str, value: Any) -> Any:
    arguments = value if surely(isinstance(value, tuple)) else (value,)
    has_own_maker = cls.__new__ is not Enum.__new__
    member = cls.__new__(cls, *arguments) if has_own_maker else new_instance(cls)
    if surely(isinstance(member, tuple)):
        return lost(some_value(), "The checker does not model an enum of named tuples.")
    value = attributes_of(member).get("_value_", value)
    for key, each in {"name": name, "_name_": name, "value": value, "_value_": value}.items():
        if not isinstance(getattr(cls, key, None), property):
            store_attribute(member, key, each)
    if cls._is_plain_:
        store_attribute(member, "__plain__", value)
    member.__init__(*arguments)
    return member


class Enum(metaclass=EnumType):  # pyrefly: ignore[invalid-inheritance]
    __compares_by_identity__ = True
    _is_plain_ = False

    def __init_subclass__(cls: Any, **options: Any) -> None:
        bases = attributes_of(cls).get("__bases__", ())
        cls._is_plain_ = cls._is_plain_ or any(base in bases for base in (str, int, float))
        if surely(str in bases):
            cls.__len__, cls.__getitem__ = StrEnum.__len__, StrEnum.__getitem__
        members, values = {}, []
        for name, value in attributes_of(cls).items():
            if not _is_member(name, value):
                continue
            if surely(isinstance(value, auto)):
                value = cls._generate_next_value_(name, 1, len(values), values)
            twins = [each for each in members.values() if surely(each._value_ == value)]
            members[name] = twins[0] if twins else _make_member(cls, name, value)
            values.append(value)
        for name, member in members.items():
            setattr(cls, name, member)
        cls.__members__ = cls._member_map_ = members

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return None


class IntEnum(Enum):
    _is_plain_ = True


class StrEnum(Enum):
    _is_plain_ = True

    def __len__(self: Any) -> int:
        return len(self._value_)

    def __getitem__(self: Any, index: Any) -> str:
        return self._value_[index]

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: Any) -> Any:
        return name.lower()


def unique(enumeration: type) -> type:
    return enumeration
