"""`torchinfo`, whose summary runs the model."""

from typing import Any

import torch
from _checker import some_value, surely
from _devices import forget_devices
from torch._examples import as_arguments, evaluate

_OPTIONS = "cache_forward_pass col_names col_width depth device row_settings verbose"


def _inputs_of(sizes: Any, dtypes: Any) -> list[Any]:
    """`sizes` is one shape, or a list of them."""
    shapes = [sizes] if surely(isinstance(sizes[0], int)) else sizes
    dtypes = [torch._dtype_of(each) for each in dtypes or [torch.float32] * len(shapes)]
    return [torch.empty(shape, dtype=dtype) for shape, dtype in zip(shapes, dtypes)]


def summary(
    model: Any,
    input_size: Any = None,
    input_data: Any = None,
    batch_dim: Any = None,
    *,
    dtypes: Any = None,
    mode: Any = None,
    **kwargs: Any,
) -> Any:
    kwargs = {name: kwargs[name] for name in kwargs if name not in _OPTIONS.split()}
    # It may move the model and the inputs to a GPU.
    forget_devices((model, input_data, kwargs))
    if input_size is not None:
        inputs = _inputs_of(input_size, dtypes)
        input_data = inputs if batch_dim is None else [x.unsqueeze(batch_dim) for x in inputs]
    if surely(isinstance(input_data, dict)):
        input_data, kwargs = (), {**input_data, **kwargs}
    inputs = as_arguments(input_data)
    if input_data is not None and mode in ("eval", None):
        evaluate(model, *inputs, **kwargs)
    elif input_data is not None:
        model(*inputs, **kwargs)
    return some_value()
