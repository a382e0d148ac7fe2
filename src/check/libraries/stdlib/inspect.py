"""`inspect`, for the checker to run. Packages use it to store or to sift arguments."""

from typing import Any

from _checker import list_parameters, some_value, surely


class Parameter(some_value()):  # pyrefly: ignore[invalid-inheritance]
    class empty: ...

    def __init__(self, name: str, stars: str, default: Any = empty) -> None:
        self.name, self.default = name, default


class Signature(some_value()):  # pyrefly: ignore[invalid-inheritance]
    def __init__(self, rows: Any) -> None:
        self.parameters = {row[0]: Parameter(*row) for row in rows}


def signature(function: Any, **options: Any) -> Any:
    if surely(isinstance(function, type)):
        return Signature(list_parameters(function.__init__)[1:])
    if surely(hasattr(function, "__wrapped__")):
        return signature(function.__wrapped__)
    return Signature(list_parameters(function))


def isclass(value: object) -> bool:
    return isinstance(value, type)
