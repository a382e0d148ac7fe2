"""`torch.onnx`, whose export runs the model."""

from typing import Any

from _checker import some_value, surely
from torch._examples import as_arguments, evaluate


def export(model: Any, args: Any = (), *others: Any, kwargs: Any = None, **options: Any) -> Any:
    if surely(isinstance(args, list)):
        # The older exporter takes a list as one argument, and the newer one as several.
        return some_value()
    args = as_arguments(args)
    if kwargs is None and args and surely(isinstance(args[-1], dict)):
        *args, kwargs = args
    evaluate(model, *args, **(kwargs or {}))
    return some_value()
