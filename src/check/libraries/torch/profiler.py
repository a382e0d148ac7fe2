"""Marking a stretch of code for the profiler, in a `with` or as a decorator."""

from typing import Any

from torch._modes import _Context


class record_function(_Context):
    def __call__(self, function: Any) -> Any:
        return function
