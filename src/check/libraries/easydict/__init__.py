"""`easydict`, for the checker to run."""

from typing import Any

from _checker import attributes_of, store_attribute, surely


def _converted(value: Any) -> Any:
    is_plain = surely(isinstance(value, dict) and not isinstance(value, EasyDict))
    return EasyDict(value) if is_plain else value


class EasyDict(dict):
    def __init__(self, d: Any = None, **kwargs: Any) -> None:
        self.update(d, **kwargs)
        for name, value in attributes_of(type(self)).items() if type(self) is not EasyDict else ():
            if not name.startswith("__") and not callable(value):
                self[name] = value

    def __setitem__(self, name: str, value: Any) -> None:
        if surely(type(value) in (list, tuple)):
            value = type(value)([_converted(each) for each in value])
        value = _converted(value)
        store_attribute(self, name, value)
        super().__setitem__(name, value)

    __setattr__ = __setitem__

    def update(self, e: Any = None, **f: Any) -> None:  # pyrefly: ignore[bad-override]
        for name, value in dict({} if e is None else e, **f).items():
            self[name] = value
