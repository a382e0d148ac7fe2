"""`os`, for the checker to run, as it is on Linux. Nothing is changed on the disk."""

import os.path as path
from os._environment import environ, getenv
from typing import Any

import _disk
from _checker import surely

sep = "/"
curdir = extsep = "."
pardir = ".."
fspath = _disk.text_of_path
getcwd = _disk.current_folder


class _HasPath:
    def __instancecheck__(cls, value: object) -> bool:
        is_plain = surely(isinstance(value, (str, int, float)))
        return not is_plain and hasattr(value, "__fspath__")


class PathLike(metaclass=_HasPath): ...  # pyrefly: ignore[invalid-inheritance]


def chdir(folder: Any) -> None:
    _disk.move_to(path.abspath(folder))


def listdir(path: Any = ".") -> list[str]:
    return _disk.list_code(path) or _disk.some_names()


def makedirs(*args: Any, **kwargs: Any) -> None:
    _disk.may_raise()


def remove(*paths: Any) -> None:
    _disk.may_raise()
    _disk.change(*paths)


mkdir = makedirs
unlink = rmdir = rename = replace = remove
