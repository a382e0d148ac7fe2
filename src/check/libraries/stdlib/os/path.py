"""`os.path`, for the checker to run, as it is on Linux."""

from collections.abc import Callable
from typing import Any

import _disk
from _checker import some_text
from _strings import _is_known_text

sep = "/"
curdir = "."
pardir = ".."


def _on_known_text(function: Callable[[str], Any], unknown: Any = some_text()) -> Any:
    def wrapper(path: Any) -> Any:
        text = _disk.text_of_path(path)
        return function(text) if _is_known_text(text) else unknown

    return wrapper


def isabs(s: Any) -> bool:
    text = _disk.text_of_path(s)
    return text != "" and text.split("/", 1)[0] == ""


def join(a: Any, *paths: Any) -> str:
    joined = _disk.text_of_path(a)
    for path in paths:
        text = _disk.text_of_path(path)
        if isabs(text):
            joined = text
        else:
            joined += text if joined.split("/")[-1] == "" else "/" + text
    return joined


def _split(path: str) -> tuple[str, str]:
    head, slash, tail = path.rpartition("/")
    return head.rstrip("/") or head + slash, tail


def _split_extension(path: str) -> tuple[str, str]:
    if "." not in path.split("/")[-1].lstrip("."):
        return path, ""
    stem, dot, extension = path.rpartition(".")
    return stem, dot + extension


def _normalize(path: str) -> str:
    root = "/" if isabs(path) else ""
    parts: list[str] = []
    for part in path.split("/"):
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        elif part not in ("", ".") and not (root and part == ".."):
            parts.append(part)
    return root + "/".join(parts) or "."


def _make_absolute(path: str) -> str:
    found = _disk.locate(path) if path.strip("./") else None
    return found or normpath(join(_disk.current_folder(), path))


split = _on_known_text(_split, (some_text(), some_text()))
splitext = _on_known_text(_split_extension, (some_text(), some_text()))
dirname = _on_known_text(lambda path: _split(path)[0])
basename = _on_known_text(lambda path: path.split("/")[-1])
normpath = _on_known_text(_normalize)
normcase = _disk.text_of_path
abspath = realpath = _on_known_text(_make_absolute)
expanduser = _on_known_text(lambda path: some_text() if "~" in path.split("/")[0] else path)
expandvars = _on_known_text(lambda path: some_text() if "$" in path else path)


def relpath(path: Any, start: Any = ".") -> str:
    there, here = abspath(path), abspath(start)
    if not _is_known_text(there + here):
        return some_text()
    down, up = ([name for name in each.split("/") if name] for each in (there, here))
    while down and up and down[0] == up[0]:
        down, up = down[1:], up[1:]
    return "/".join([".."] * len(up) + down) or "."


def exists(path: Any) -> bool:
    return _disk.is_there(path)


def isfile(path: Any) -> bool:
    return _disk.is_there(path, as_folder=False)


def isdir(s: Any) -> bool:
    return _disk.is_there(s, as_folder=True)
