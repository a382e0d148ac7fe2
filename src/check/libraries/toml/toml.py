"""`toml`, for the checker to run."""

import os
from typing import Any

from _checker import surely
from _settings import parse


def loads(s: str) -> Any:
    return parse("toml", s)


def load(f: Any) -> Any:
    return parse("toml", open(f) if surely(isinstance(f, (str, os.PathLike))) else f)
