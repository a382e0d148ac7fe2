"""`thop`, which runs a model to count its operations."""

from typing import Any

from _checker import some_float
from torch._examples import evaluate


def profile(model: Any, inputs: Any, custom_ops: Any = None, verbose: Any = True) -> Any:
    evaluate(model, *inputs)
    return some_float(), some_float()
