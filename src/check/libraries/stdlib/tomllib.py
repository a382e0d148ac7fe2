"""`tomllib`, for the checker to run."""

from typing import Any

from _settings import parse


def loads(source: Any, /) -> Any:
    return parse("toml", source)


load = loads
