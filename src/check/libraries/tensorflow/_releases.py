"""TensorFlow's version, and the names that only TensorFlow 1 had."""

from typing import Any

import tensorflow as tf
from _checker import some_value, surely
from _project import is_pinned_below
from _versions import version_of, warn_if_pinned


def _pins_below(release: str) -> Any:
    return [(name, release) for name in ("tensorflow", "tensorflow-cpu", "tensorflow-gpu")]


def _is_below(release: str) -> bool:
    return any(is_pinned_below(*pin) for pin in _pins_below(release))


__version__ = version_of("tensorflow", "2.19.1")


class _Lookup:
    is_in_version_2 = False


def _in_version_2(module: Any, name: str) -> Any:
    """None if it has no such name, whichever version the project asks for."""
    _Lookup.is_in_version_2 = True
    found = getattr(module, name, None)
    _Lookup.is_in_version_2 = False
    return found


def _from_version_1(module: Any, path: str, name: str) -> Any:
    """For a module's `__getattr__`. `path` leads from `tf` to the module."""
    if _Lookup.is_in_version_2 or not _is_below("2"):
        return None
    if not surely(_in_version_2(module, name) is None):
        return None
    old = getattr(tf.compat.v1, path) if path else tf.compat.v1
    found = some_value() if name == "contrib" else getattr(old, name, None)
    if not surely(found is None):
        written = f"tf.{path}.{name}" if path else f"tf.{name}"
        warn_if_pinned(written, "TensorFlow", "2", *_pins_below("2"))
        return found


def __getattr__(name: str) -> Any:
    return _from_version_1(tf, "", name)
