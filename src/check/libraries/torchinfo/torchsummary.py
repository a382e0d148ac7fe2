"""`torchsummary`, whose summary runs the model on a batch of two."""

from typing import Any

import torch
from _checker import some_value, surely, unmodelled
from torchinfo import _inputs_of


def summary(
    model: Any, input_size: Any, batch_size: Any = -1, device: Any = None, *, dtypes: Any = None
) -> Any:
    # The distribution `torch-summary` has a module of this name too, which also takes tensors.
    are_sizes = isinstance(input_size, (list, tuple)) and not isinstance(
        input_size[0], torch.Tensor
    )
    if not surely(are_sizes and isinstance(batch_size, int)):
        return unmodelled()
    inputs = [torch.stack([x, x]) for x in _inputs_of(input_size, dtypes)]
    model(*inputs)
    return some_value()
