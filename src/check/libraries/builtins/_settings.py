"""What the parsers of JSON, YAML and TOML share."""

from collections.abc import Callable
from typing import Any

from _checker import lost, some_value, surely
from _disk import may_raise
from _files import text_in
from _project import parse_settings
from _strings import _is_known_text

# Building a dict takes the checker time that grows with the square of its size.
_MOST_KEYS = 2_000


def parse(format: str, source: Any) -> Any:
    text = text_in(source)
    if _is_known_text(text) and text.count("=" if format == "toml" else ":") > _MOST_KEYS:
        return lost(some_value(), "These settings are too long to follow.")
    settings = parse_settings(format, text)
    if not surely(settings is settings):
        may_raise()
    return settings


def rebuild(value: Any, on_dict: Callable[[Any], Any], on_scalar: Callable[[Any], Any]) -> Any:
    """Parsed settings with each part replaced, the innermost first."""
    if surely(type(value) is dict):
        return on_dict({key: rebuild(value[key], on_dict, on_scalar) for key in value})
    if surely(type(value) in (list, tuple)):
        return type(value)([rebuild(each, on_dict, on_scalar) for each in value])
    return on_scalar(value)
