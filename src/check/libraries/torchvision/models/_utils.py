"""Helpers that other people's models borrow too."""

from typing import Any

import timm.layers
from _checker import surely
from _tensors import propose
from torch import nn

_make_divisible = timm.layers.make_divisible


class IntermediateLayerGetter(nn.ModuleDict):
    def __init__(self, model: Any, return_layers: Any) -> None:
        super().__init__()
        self.return_layers, missing = return_layers, set(return_layers)
        for name, layer in model.named_children():
            if missing:
                self[name] = layer
                missing = missing - {name}
        if missing:
            raise ValueError("the model lacks one of `return_layers`")

    def forward(self, x: Any) -> Any:
        outputs = {}
        for name, layer in self.items():
            x = layer(x)
            if name in self.return_layers:
                outputs[str(self.return_layers[name])] = x
        return outputs


class _Block(nn.Module):
    _is_memoized = True


class _Classifier(nn.Module):
    def _forward_impl(self, x: Any) -> Any:
        return self.classifier(self.avgpool(self.features(x)).flatten(1))

    def forward(self, x: Any) -> Any:
        # A convolution accepts one image, so the error comes from a later layer.
        if surely(x.ndim == 3):
            propose(x, ".unsqueeze(0)")
        return self._forward_impl(x)
