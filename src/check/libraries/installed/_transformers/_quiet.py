"""What only logs or validates."""

from dataclasses import field
from typing import Any

from _checker import nothing


class _Logging:
    """The module, and each of its loggers."""

    __is_immutable__ = True

    def get_logger(self, name: Any = None) -> Any:
        return self

    def __getattr__(self, name: str) -> Any:
        return nothing


logging = _Logging()


def as_validated_field(validator: Any) -> Any:
    return field
