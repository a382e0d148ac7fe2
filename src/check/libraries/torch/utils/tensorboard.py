"""TensorBoard's writer. Drawing a model's graph runs the model."""

from typing import Any

import torch
from _checker import nothing
from torch._examples import as_arguments, evaluate

writer = torch.utils.tensorboard


class SummaryWriter:
    __init__ = __exit__ = nothing

    def __enter__(self) -> Any:
        return self

    def add_graph(self, model: Any, input_to_model: Any = None, *args: Any, **options: Any) -> None:
        if input_to_model is not None:
            inputs = as_arguments(input_to_model)
            evaluate(model, *inputs)

    def __getattr__(self, name: str) -> Any:
        # Unknown, but listed as harmless.
        return getattr(writer.FileWriter, name)
