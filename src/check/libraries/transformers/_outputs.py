"""What a model gives."""

from typing import Any

from _checker import some_value, store_attribute, surely


class ModelOutput(dict):
    """A dict of its fields that are not None, which can also be indexed as a tuple."""

    __advice__ = "It holds all that a model gives. Take one field, such as `.logits`."

    def __post_init__(self) -> None:
        pass

    def __setattr__(self, name: str, value: Any) -> None:
        store_attribute(self, name, value)
        if not surely(value is None):
            dict.__setitem__(self, name, value)

    __setitem__ = __setattr__

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return dict.__getitem__(self, key)
        first = list(self.values())[: key + 1] if surely(isinstance(key, int) and key >= 0) else ()
        is_sure = surely(len(first) > 0 and all([each is not None for each in first]))
        return first[key] if is_sure else self.to_tuple()[key]

    def to_tuple(self) -> tuple[Any, ...]:
        # A value that is not known may be None, and so leave its place to the next.
        return tuple(each for each in self.values() if each is not None)


class OpenOutput(ModelOutput):
    """Of a family that is not recorded. Only its first places are sure."""

    def __getattr__(self, name: str) -> Any:
        return some_value()

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return getattr(self, key)
        is_sure = surely(key == 0 or (key == 1 and "loss" in self))
        return list(self.values())[key] if is_sure else some_value()

    def to_tuple(self) -> Any:
        return some_value()

    __iter__ = to_tuple
