"""`os.environ`, which knows only the variables that the program sets."""

from typing import Any

from _checker import lost, some_bool, some_text, some_value, surely

_written: dict[str, str] = {}


def _not_set(name: str, value: Any) -> Any:
    about = f"The environment variable `{name}`" if surely(name == name) else "This variable"
    return lost(value, f"{about} is not known.")


def getenv(key: str, default: Any = None) -> Any:
    if surely(key in _written):
        return _written[key]
    return _not_set(key, some_text() if surely(isinstance(default, str)) else some_value())


class _Environment:
    __is_immutable__ = True
    get = setdefault = staticmethod(getenv)

    def __getitem__(self, name: str) -> str:
        return getenv(name, "")

    def __setitem__(self, name: str, value: str) -> None:
        _written[name] = value

    def __delitem__(self, name: str) -> None:
        _written.pop(name, None)

    def __contains__(self, name: str) -> bool:
        return surely(name in _written) or _not_set(name, some_bool())

    def __len__(self) -> int:
        return len(some_value())

    def update(self, *entries: Any, **more: str) -> None:
        _written.update(*entries, **more)

    def pop(self, name: str, default: Any = None) -> Any:
        return _written.pop(name, getenv(name, default))

    def __getattr__(self, name: str) -> Any:
        return some_value()


environ = _Environment()
