"""`importlib`, for the checker to run."""

from typing import Any

import _project
from _checker import surely
from _disk import may_raise


def import_module(name: str, package: Any = None) -> Any:
    rest = name.lstrip(".")
    if surely(rest != name):
        above = package.rsplit(".", len(name) - len(rest) - 1)[0]
        name = f"{above}.{rest}" if rest else above
    module = _project.import_module(name)
    if not surely(module is module):
        may_raise()
    return module


def __import__(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    if level != 0:
        return import_module("." * level + name, globals["__package__"])
    module = import_module(name)
    return module if fromlist else import_module(name.split(".")[0])


def reload(module: Any) -> Any:
    return module
