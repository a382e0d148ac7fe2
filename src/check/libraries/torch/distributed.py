"""The collectives that write into a tensor. They change its elements, and not its type."""

from typing import Any

from _checker import some_value
from _tensors import in_place


def all_reduce(tensor: Any, *args: Any, **options: Any) -> Any:
    in_place(tensor)
    return some_value()


broadcast = reduce = all_reduce
