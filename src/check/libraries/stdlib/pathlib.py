"""`pathlib`, for the checker to run, as it is on Linux."""

import os
from typing import Any

import _disk
import _files
from _checker import some_int, some_text, some_value, surely
from _strings import _is_known_text


def _parts_of(text: str) -> Any:
    if not _is_known_text(text):
        return (text,) * len(text)
    names = [name for name in text.split("/") if name not in ("", ".")]
    return ("/", *names) if os.path.isabs(text) else tuple(names)


class PurePath:
    __is_immutable__ = True

    def __init__(self, *segments: Any) -> None:
        text = os.path.join("", *segments)
        self.parts = _parts_of(text)
        self._text = os.path.join("", *self.parts) or "." if _is_known_text(text) else text

    def __str__(self) -> str:
        return self._text

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, PurePath) and self._text == other._text

    def joinpath(self, *segments: Any) -> Any:
        return type(self)(self._text, *segments)

    def __rtruediv__(self, other: Any) -> Any:
        return type(self)(other, self._text)

    def __getattr__(self, name: str) -> Any:
        return some_value()

    __fspath__ = as_posix = __str__
    __truediv__ = joinpath

    @property
    def name(self) -> str:
        return "" if self._text == "." else os.path.basename(self._text)

    @property
    def suffix(self) -> str:
        stem, dot, extension = self.name.rpartition(".")
        return dot + extension if stem and extension else ""

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0] if self.suffix else self.name

    @property
    def parent(self) -> Any:
        return type(self)(os.path.dirname(self._text))

    @property
    def parents(self) -> Any:
        if not _is_known_text(self._text):
            return (self,) * some_int()
        return _Parents(self)

    def is_absolute(self) -> bool:
        return os.path.isabs(self._text)

    def with_name(self, name: str) -> Any:
        return self.parent / name

    def with_suffix(self, suffix: str) -> Any:
        return self.with_name(self.stem + suffix)

    def with_stem(self, stem: str) -> Any:
        return self.with_name(stem + self.suffix)

    def relative_to(self, other: Any) -> Any:
        start = PurePath(other).parts
        if surely(self.parts[: len(start)] == start):
            return type(self)(*self.parts[len(start) :])
        _disk.may_raise()
        return type(self)(some_text())


class _Parents:
    """A project may lie deeper when it runs, so no index is out of range."""

    def __init__(self, path: PurePath) -> None:
        count = len(path.parts) - path.is_absolute()
        self._paths = [type(path)(*path.parts[: -1 - level]) for level in range(count)]

    def __getitem__(self, index: Any) -> Any:
        is_beyond = surely(isinstance(index, int) and index >= len(self._paths))
        return Path(some_text()) if is_beyond else self._paths[index]

    def __len__(self) -> int:
        return len(self._paths)

    def __iter__(self) -> Any:
        return iter(self._paths)


class Path(PurePath):
    exists, is_file, is_dir = os.path.exists, os.path.isfile, os.path.isdir
    open = _files.open
    mkdir = os.makedirs

    @classmethod
    def cwd(cls) -> "Path":
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> "Path":
        return cls(some_text())

    def resolve(self, strict: bool = False) -> "Path":
        return type(self)(os.path.abspath(self._text))

    absolute = resolve

    def expanduser(self) -> "Path":
        return type(self)(os.path.expanduser(self._text))

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        return _files.open(self, encoding=encoding).read()

    def read_bytes(self) -> Any:
        return _files.open(self, "rb").read()

    def write_text(self, *args: Any, **kwargs: Any) -> Any:
        os.remove(self)
        return some_value()

    write_bytes = unlink = rmdir = write_text

    def rename(self, target: Any) -> "Path":
        os.rename(self, target)
        return type(self)(target)

    replace = rename

    def iterdir(self) -> Any:
        return iter([self / name for name in os.listdir(self)])

    def glob(self, pattern: str) -> Any:
        names = _disk.list_code(self, wants_only_code=True) if surely(pattern == "*.py") else None
        if names is None:
            return self.rglob(pattern)
        return iter([self / name for name in names if name.endswith(".py")])

    def rglob(self, pattern: str) -> Any:
        return iter([self / name for name in _disk.some_names()])


PurePosixPath = PurePath
PosixPath = Path
