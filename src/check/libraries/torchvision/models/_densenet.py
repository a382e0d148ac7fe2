"""DenseNet."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import nn
from torchvision.models._resnet import conv1x1, conv3x3
from torchvision.models._utils import _Block, _Classifier


class _DenseLayer(_Block):
    def __init__(self, inputs: int, width: int, outputs: int) -> None:
        self.norm1, self.relu1 = nn.BatchNorm2d(inputs), nn.ReLU()
        self.conv1 = conv1x1(inputs, width)
        self.norm2, self.relu2 = nn.BatchNorm2d(width), nn.ReLU()
        self.conv2 = conv3x3(width, outputs)

    def forward(self, x: Any) -> Any:
        x = torch.cat(x, 1) if isinstance(x, list) else x
        return self.conv2(self.relu2(self.norm2(self.conv1(self.relu1(self.norm1(x))))))


class _DenseBlock(nn.ModuleDict):
    def forward(self, x: Any) -> Any:
        for layer in self.values():
            x = torch.cat([x, layer(x)], 1)
        return x


class _Transition(nn.Sequential): ...


class DenseNet(_Classifier):
    def __init__(
        self,
        growth_rate: int = 32,
        block_config: Any = (6, 12, 24, 16),
        num_init_features: int = 64,
        bn_size: int = 4,
        drop_rate: float = 0,
        num_classes: int = 1000,
        memory_efficient: bool = False,
    ) -> None:
        width = num_init_features
        layers = dict(conv0=nn.Conv2d(3, width, 7, 2, 3, bias=False), norm0=nn.BatchNorm2d(width))
        layers.update(relu0=nn.ReLU(), pool0=nn.MaxPool2d(3, 2, 1))
        for stage, depth in enumerate(block_config, 1):
            block = layers[f"denseblock{stage}"] = _DenseBlock()
            for i in range(depth):
                block[f"denselayer{i + 1}"] = _DenseLayer(width, bn_size * growth_rate, growth_rate)
                width += growth_rate
            if stage < len(block_config):
                parts = dict(norm=nn.BatchNorm2d(width), relu=nn.ReLU())
                parts.update(conv=conv1x1(width, width // 2), pool=nn.AvgPool2d(2, 2))
                layers[f"transition{stage}"] = _Transition(parts)
                width //= 2
        self.features = nn.Sequential(dict(layers, norm5=nn.BatchNorm2d(width)))
        self.classifier = nn.Linear(width, num_classes)

    def _forward_impl(self, x: Any) -> Any:
        return self.classifier(F.adaptive_avg_pool2d(self.features(x), 1).flatten(1))
