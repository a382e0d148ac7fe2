"""PyYAML, for the checker to run."""

from typing import Any

from _checker import lost, some_value, surely
from _settings import parse, rebuild

# What the program has taught any loader to read in its own way.
_taught = {"strings": False, "standard tags": False}


def add_implicit_resolver(*args: Any, **kwargs: Any) -> None:
    _taught["strings"] = True


def add_constructor(tag: Any, *args: Any, **kwargs: Any) -> None:
    # A value with a tag of the program's own is unknown anyway.
    if not surely(isinstance(tag, str) and tag.startswith(("!", "tag:yaml.org,2002:python/"))):
        _taught["standard tags"] = True


class SafeLoader:
    add_implicit_resolver = staticmethod(add_implicit_resolver)
    add_constructor = add_multi_constructor = staticmethod(add_constructor)

    def __init__(self, stream: Any) -> None: ...

    def __getattr__(self, name: str) -> Any:
        return some_value()


Loader = FullLoader = UnsafeLoader = CLoader = CSafeLoader = CFullLoader = SafeLoader


def _unless_string(value: Any) -> Any:
    why = "The program has its own rules for YAML's scalars."
    return lost(some_value(), why) if surely(isinstance(value, str)) else value


def load(stream: Any, Loader: Any = SafeLoader) -> Any:
    if not surely(Loader is SafeLoader and not _taught["standard tags"]):
        return lost(some_value(), "The checker does not model this loader of YAML.")
    settings = parse("yaml", stream)
    return rebuild(settings, lambda x: x, _unless_string) if _taught["strings"] else settings


def safe_load(stream: Any) -> Any:
    return load(stream)


full_load = unsafe_load = safe_load
