"""The base that lets a package's models be shared."""

from typing import Any

from _checker import nothing, unmodelled


class PyTorchModelHubMixin:
    save_pretrained = push_to_hub = staticmethod(nothing)

    def __init_subclass__(cls, **options: Any) -> None: ...

    @classmethod
    def from_pretrained(cls, *args: Any, **options: Any) -> Any:
        return unmodelled()
