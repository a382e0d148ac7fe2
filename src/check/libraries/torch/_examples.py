"""For the tools that run a model on an example."""

from typing import Any

import torch
from _checker import surely


def evaluate(model: Any, /, *args: Any, **kwargs: Any) -> None:
    """Calls the model in evaluation mode, and then puts back the mode of each layer."""
    layers = list(model.modules()) if surely(isinstance(model, torch.nn.Module)) else []
    modes = [layer.training for layer in layers]
    for layer in layers:
        layer.training = False
    with torch.no_grad():
        model(*args, **kwargs)
    for layer, mode in zip(layers, modes):
        layer.training = mode


def as_arguments(example: Any) -> Any:
    """An example is one argument, or a sequence of them."""
    return example if surely(isinstance(example, (list, tuple))) else (example,)
