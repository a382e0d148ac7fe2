"""`json`, for the checker to run."""

from typing import Any

from _checker import some_text, unmodelled
from _settings import parse, rebuild


def loads(s: Any, *, object_hook: Any = None, object_pairs_hook: Any = None, **others: Any) -> Any:
    if any(others[name] is not None for name in others if name not in ("strict", "encoding")):
        return unmodelled()
    settings = parse("json", s)
    if object_pairs_hook is not None:
        object_hook = lambda entries: object_pairs_hook(list(entries.items()))  # noqa: E731
    return settings if object_hook is None else rebuild(settings, object_hook, lambda x: x)


def load(fp: Any, **options: Any) -> Any:
    return loads(fp, **options)


def dumps(obj: Any, **options: Any) -> str:
    return some_text()
