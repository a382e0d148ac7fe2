"""VGG and AlexNet, which are plain stacks of layers."""

from typing import Any

from torch import nn
from torchvision.models._utils import _Classifier


def make_layers(cfg: Any, batch_norm: bool = False) -> Any:
    layers, inputs = [], 3
    for width in cfg:
        if width == "M":
            layers.append(nn.MaxPool2d(2, 2))
        else:
            norm = [nn.BatchNorm2d(width)] if batch_norm else []
            layers += [nn.Conv2d(inputs, width, 3, 1, 1), *norm, nn.ReLU()]
            inputs = width
    return nn.Sequential(*layers)


class VGG(_Classifier):
    def __init__(
        self,
        features: Any,
        num_classes: int = 1000,
        init_weights: bool = True,
        dropout: float = 0.5,
    ) -> None:
        self.features, self.avgpool = features, nn.AdaptiveAvgPool2d((7, 7))
        self.classifier = nn.Sequential(
            *[nn.Linear(25088, 4096), nn.ReLU(), nn.Dropout(dropout)],
            *[nn.Linear(4096, 4096), nn.ReLU(), nn.Dropout(dropout)],
            nn.Linear(4096, num_classes),
        )


def _vgg(depths: Any, batch_norm: bool = False, **options: Any) -> VGG:
    stages = [[width] * depth + ["M"] for width, depth in zip([64, 128, 256, 512, 512], depths)]
    return VGG(make_layers([each for stage in stages for each in stage], batch_norm), **options)


class AlexNet(_Classifier):
    def __init__(self, num_classes: int = 1000, dropout: float = 0.5) -> None:
        self.features = nn.Sequential(
            *[nn.Conv2d(3, 64, 11, 4, 2), nn.ReLU(), nn.MaxPool2d(3, 2)],
            *[nn.Conv2d(64, 192, 5, 1, 2), nn.ReLU(), nn.MaxPool2d(3, 2)],
            *[nn.Conv2d(192, 384, 3, 1, 1), nn.ReLU()],
            *[nn.Conv2d(384, 256, 3, 1, 1), nn.ReLU()],
            *[nn.Conv2d(256, 256, 3, 1, 1), nn.ReLU(), nn.MaxPool2d(3, 2)],
        )
        self.avgpool = nn.AdaptiveAvgPool2d((6, 6))
        self.classifier = nn.Sequential(
            *[nn.Dropout(dropout), nn.Linear(9216, 4096), nn.ReLU()],
            *[nn.Dropout(dropout), nn.Linear(4096, 4096), nn.ReLU()],
            nn.Linear(4096, num_classes),
        )
