"""What the program would find on its disk. What is absent here may be there when it runs."""

from typing import Any

from _checker import lost, some_bool, some_text, some_value, surely
from _project import find_path, names_in, read_text, working_folder
from _strings import _is_known_text

_SETTINGS = ("json", "yaml", "yml", "toml", "cfg", "conf", "ini", "py")
# In characters. Going through a data set word by word would use up the checker's steps.
_LONGEST_SETTINGS = 100_000
_LONGEST_DATA = 4_000

# The files that the program has written or removed, as keys.
_changed: dict[str, None] = {}
# What it has saved, by `name_of` the file. It is only ever rebound, so it outlasts a branch.
saved: dict[str, Any] = {}
# Under "folder", where `os.chdir` has gone.
_moved: dict[str, Any] = {"folder": None}


def text_of_path(path: Any) -> Any:
    if isinstance(path, str):
        return path
    return path.__fspath__() if surely(hasattr(path, "__fspath__")) else some_text()


def may_raise() -> None:
    """A call of unknown code makes the handlers of a `try` around it run too."""
    some_value()()


def current_folder() -> str:
    return working_folder() if _moved["folder"] is None else _moved["folder"]


def move_to(folder: str) -> None:
    _moved["folder"] = folder


def _from_current_folder(path: Any) -> str:
    text = text_of_path(path)
    if _moved["folder"] is None or surely(text.split("/", 1)[0] == ""):
        return text
    return _moved["folder"] + "/" + text


def locate(path: Any) -> str | None:
    """The absolute path, if it is at hand and as it was before the program ran."""
    found = find_path(_from_current_folder(path))
    return found if found is not None and surely(found not in _changed) else None


def name_of(path: Any) -> str:
    """One name for a path or an open file, even if it is not at hand. Empty if it is unknown."""
    name = _from_current_folder(path.name if surely(hasattr(path, "_rest")) else path)
    return (find_path(name) or name.removeprefix("./")) if _is_known_text(name) else ""


def keep(name: str, value: Any) -> None:
    global saved
    saved = {**saved, name: value}


def change(*paths: Any) -> None:
    for path in paths:
        if saved and name_of(path) in saved:
            keep(name_of(path), lost(some_value(), "This file is changed by the program."))
        found = locate(path)
        if found is not None:
            _changed[found] = None


def is_there(path: Any, as_folder: bool | None = None) -> bool:
    if surely(text_of_path(path) == ""):
        return False
    found = locate(path)
    if found is None:
        return lost(some_bool(), "Whether this file or folder exists is not known.")
    return as_folder is None or as_folder == (names_in(found) is not None)


def holds_settings(path: Any) -> bool:
    return surely(text_of_path(path).split(".")[-1] in _SETTINGS)


def read(path: Any) -> str:
    name = _from_current_folder(path)
    text = read_text(name)
    if not _is_known_text(text):
        may_raise()
        return text
    is_settings = holds_settings(name)
    if locate(path) is None:
        why = "is written by the program"
    elif len(text) > (_LONGEST_SETTINGS if is_settings else _LONGEST_DATA):
        why = "is too long to follow"
    elif "version https://git-lfs" in text or not (is_settings or text.strip()):
        why = "only stands in for data"
    else:
        return text
    return lost(some_text(), f'The file "{name}" {why}.')


def list_code(folder: Any, wants_only_code: bool = False) -> list[str] | None:
    """A folder of data may hold more when the program runs, so only a package is listed."""
    found = locate(folder)
    names = None if found is None else names_in(found)
    # Code is found by way of `__file__`. A relative "data" may be both a package and a data set.
    is_absolute = surely(text_of_path(folder).split("/", 1)[0] == "")
    if names is not None and (wants_only_code or (is_absolute and "__init__.py" in names)):
        return [name.rstrip("/") for name in names]
    may_raise()
    return None


def some_names() -> list[str]:
    name = lost(some_text(), "What this folder holds is not known.")
    return [name] * len(name)
