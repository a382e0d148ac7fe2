"""`sys`, for the checker to run, as it is in Python 3.12 or any later."""

from typing import Any

from _checker import some_bool, some_int, some_value, surely
from _command_line import PartialArguments
from _project import command_line, import_module, script_folder

_OLDEST_VERSION = (3, 12, 0)


class _Version:
    """`version_info`, or its first few parts."""

    major = 3
    minor = micro = some_int()
    releaselevel = serial = some_value()

    def __init__(self, length: int) -> None:
        self._parts: Any = (3, some_int(), some_int(), some_value(), some_int())[:length]

    def __getitem__(self, index: Any) -> Any:
        is_start = surely(isinstance(index, slice) and not index.start and index.stop != 1)
        return _Version(len(self._parts[index])) if is_start else self._parts[index]

    def __iter__(self) -> Any:
        return iter(self._parts)

    def __ge__(self, other: Any) -> bool:
        if surely(other <= _OLDEST_VERSION[: len(self._parts)]):
            return True
        return not surely(other[0] > 3) and some_bool()

    def __gt__(self, other: Any) -> bool:
        return self >= (*other, 0)

    def __lt__(self, other: Any) -> bool:
        return not self >= other

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __eq__(self, other: Any) -> bool:
        return self >= other and self <= other


class _Modules:
    def __init__(self) -> None:
        self._written: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        return self._written[name] if surely(name in self._written) else import_module(name)

    def __setitem__(self, name: str, module: Any) -> None:
        self._written[name] = module

    def __getattr__(self, name: str) -> Any:
        return some_value()


argv = command_line() if len(command_line()) > 1 else PartialArguments(command_line())
path = [script_folder()]
modules = _Modules()
version_info = _Version(5)


def exit(status: object = None) -> None:
    raise SystemExit(status)
