"""ConvNeXt."""

from typing import Any

import torch
from torch import nn
from torchvision.models._utils import _Block, _Classifier
from torchvision.ops import Conv2dNormActivation, Permute, StochasticDepth


class LayerNorm2d(nn.LayerNorm):
    def forward(self, x: Any) -> Any:
        return super().forward(x.permute(0, 2, 3, 1)).permute(0, 3, 1, 2)


class CNBlock(_Block):
    def __init__(self, width: int) -> None:
        self.block = nn.Sequential(
            *[nn.Conv2d(width, width, 7, 1, 3, groups=width), Permute([0, 2, 3, 1])],
            *[nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU()],
            *[nn.Linear(4 * width, width), Permute([0, 3, 1, 2])],
        )
        self.layer_scale = nn.Parameter(torch.empty(width, 1, 1))
        self.stochastic_depth = StochasticDepth()

    def forward(self, x: Any) -> Any:
        return self.layer_scale * self.block(x) + x


class ConvNeXt(_Classifier):
    def __init__(
        self, width: int, depth: int, num_classes: int = 1000, stochastic_depth_prob: float = 0
    ) -> None:
        layers = [Conv2dNormActivation(3, width, 4, 4, 0, 1, LayerNorm2d, None, bias=True)]
        for count in [3, 3, depth, 3]:
            if len(layers) > 1:
                layers.append(nn.Sequential(LayerNorm2d(width), nn.Conv2d(width, 2 * width, 2, 2)))
                width *= 2
            layers.append(nn.Sequential(*[CNBlock(width) for _ in range(count)]))
        self.features, self.avgpool = nn.Sequential(*layers), nn.AdaptiveAvgPool2d(1)
        self.classifier = nn.Sequential(
            LayerNorm2d(width), nn.Flatten(), nn.Linear(width, num_classes)
        )

    def _forward_impl(self, x: Any) -> Any:
        return self.classifier(self.avgpool(self.features(x)))
