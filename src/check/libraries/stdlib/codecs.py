"""`codecs`, for the checker to run."""

from typing import Any

import _files


def open(filename: Any, mode: str = "r", encoding: str | None = None, errors: str = "") -> Any:
    if encoding is None:
        return _files.open(filename, mode)
    return _files.open(filename, mode.replace("b", ""), encoding=encoding, newline="")
