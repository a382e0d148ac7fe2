"""MobileNet and EfficientNet, which are made of inverted residual blocks."""

import math
from typing import Any

import torch.nn.functional as F
from torch import nn
from torchvision.models._resnet import conv1x1
from torchvision.models._utils import _Block, _Classifier, _make_divisible
from torchvision.ops import Conv2dNormActivation, SqueezeExcitation, StochasticDepth

# Of each stage's first block.
_STRIDES = [1, 2, 2, 2, 1, 2, 1]


class InvertedResidual(_Block):
    def __init__(self, name: str, layers: Any, inputs: int, outputs: int, stride: int) -> None:
        setattr(self, name, nn.Sequential(*layers))
        self._name, self.out_channels = name, outputs
        self.use_res_connect = stride == 1 and inputs == outputs

    def forward(self, x: Any) -> Any:
        out = getattr(self, self._name)(x)
        return out + x if self.use_res_connect else out


class MBConv(InvertedResidual): ...


class FusedMBConv(InvertedResidual): ...


def _conv(
    norm: Any,
    act: Any,
    inputs: int,
    outputs: int,
    kernel: int = 1,
    stride: int = 1,
    groups: int = 1,
) -> Any:
    norm = norm or nn.BatchNorm2d
    return Conv2dNormActivation(inputs, outputs, kernel, stride, None, groups, norm, act)


def _expansion(norm: Any, act: Any, inputs: int, width: int, kernel: int, stride: int) -> Any:
    widening = [_conv(norm, act, inputs, width)] if width != inputs else []
    return [*widening, _conv(norm, act, width, width, kernel, stride, width)]


class MobileNetV2(_Classifier):
    def __init__(
        self,
        num_classes: int = 1000,
        width_mult: float = 1.0,
        *,
        norm_layer: Any = None,
        dropout: float = 0.2,
    ) -> None:
        norm, inputs = norm_layer or nn.BatchNorm2d, _make_divisible(32 * width_mult)
        layers = [_conv(norm, nn.ReLU6, 3, inputs, 3, 2)]
        stages = zip([16, 24, 32, 64, 96, 160, 320], [1, 2, 3, 4, 3, 3, 1], _STRIDES)
        for outputs, depth, first_stride in stages:
            outputs = _make_divisible(outputs * width_mult)
            for stride in [first_stride] + [1] * (depth - 1):
                width = inputs * (6 if len(layers) > 1 else 1)
                parts = _expansion(norm, nn.ReLU6, inputs, width, 3, stride)
                parts += [conv1x1(width, outputs), norm(outputs)]
                layers.append(InvertedResidual("conv", parts, inputs, outputs, stride))
                inputs = outputs
        width = self.last_channel = _make_divisible(1280 * max(1, width_mult))
        self.features = nn.Sequential(*layers, _conv(norm, nn.ReLU6, inputs, width))
        self.classifier = nn.Sequential(nn.Dropout(dropout), nn.Linear(width, num_classes))

    def _forward_impl(self, x: Any) -> Any:
        return self.classifier(F.adaptive_avg_pool2d(self.features(x), 1).flatten(1))


class MobileNetV3(_Classifier):
    def __init__(
        self,
        blocks: Any,
        relu_blocks: int,
        hidden: int,
        num_classes: int = 1000,
        width_mult: float = 1.0,
        norm_layer: Any = None,
        dropout: float = 0.2,
    ) -> None:
        inputs, hidden = _make_divisible(16 * width_mult), _make_divisible(hidden * width_mult)
        layers = [_conv(norm_layer, nn.Hardswish, 3, inputs, 3, 2)]
        for kernel, stride, width, outputs, squeezes in blocks:
            width = _make_divisible(width * width_mult)
            outputs = _make_divisible(outputs * width_mult)
            act = nn.Hardswish if len(layers) > relu_blocks else nn.ReLU
            parts = _expansion(norm_layer, act, inputs, width, kernel, stride)
            if squeezes:
                squeezed = _make_divisible(width // 4)
                parts.append(SqueezeExcitation(width, squeezed, nn.ReLU, nn.Hardsigmoid))
            parts.append(_conv(norm_layer, None, width, outputs))
            layers.append(InvertedResidual("block", parts, inputs, outputs, stride))
            inputs = outputs
        self.features = nn.Sequential(*layers, _conv(norm_layer, nn.Hardswish, inputs, 6 * inputs))
        self.avgpool = nn.AdaptiveAvgPool2d(1)
        self.classifier = nn.Sequential(
            *[nn.Linear(6 * inputs, hidden), nn.Hardswish(), nn.Dropout(dropout)],
            nn.Linear(hidden, num_classes),
        )


class EfficientNet(_Classifier):
    def __init__(
        self,
        inputs: int,
        stages: Any,
        fused_stages: int,
        num_classes: int = 1000,
        norm_layer: Any = None,
        dropout: float = 0.2,
        stochastic_depth_prob: float = 0.2,
    ) -> None:
        layers = [_conv(norm_layer, nn.SiLU, 3, inputs, 3, 2)]
        for kernel, first_stride, ratio, outputs, depth in stages:
            blocks, kind = [], MBConv if len(layers) > fused_stages else FusedMBConv
            for stride in [first_stride] + [1] * (depth - 1):
                width = inputs * ratio
                if kind is MBConv:
                    parts = _expansion(norm_layer, nn.SiLU, inputs, width, kernel, stride)
                    parts.append(SqueezeExcitation(width, inputs // 4, nn.SiLU))
                else:
                    parts = [_conv(norm_layer, nn.SiLU, inputs, width, kernel, stride)]
                if kind is MBConv or ratio > 1:
                    parts.append(_conv(norm_layer, None, width, outputs))
                blocks.append(kind("block", parts, inputs, outputs, stride))
                blocks[-1].stochastic_depth, inputs = StochasticDepth(), outputs
            layers.append(nn.Sequential(*blocks))
        width = 1280 if fused_stages else 4 * inputs
        self.features = nn.Sequential(*layers, _conv(norm_layer, nn.SiLU, inputs, width))
        self.avgpool = nn.AdaptiveAvgPool2d(1)
        self.classifier = nn.Sequential(nn.Dropout(dropout), nn.Linear(width, num_classes))


def _efficientnet(wider: float, deeper: float, **options: Any) -> EfficientNet:
    widths = [_make_divisible(each * wider) for each in [16, 24, 40, 80, 112, 192, 320]]
    depths = [math.ceil(each * deeper) for each in [1, 2, 2, 3, 3, 4, 1]]
    stages = zip([3, 3, 5, 3, 5, 5, 3], _STRIDES, [1, 6, 6, 6, 6, 6, 6], widths, depths)
    return EfficientNet(_make_divisible(32 * wider), stages, 0, **options)


def _efficientnet_v2(widths: Any, depths: Any, **options: Any) -> EfficientNet:
    stages = zip([3] * 7, _STRIDES, [1, 4, 4, 4, 6, 6, 6], widths, depths)
    return EfficientNet(widths[0], stages, 3, **options)


def _mobilenet_v3_large(**options: Any) -> MobileNetV3:
    blocks = zip(
        [3, 3, 3, 5, 5, 5, 3, 3, 3, 3, 3, 3, 5, 5, 5],
        [1, 2, 1, 2, 1, 1, 2, 1, 1, 1, 1, 1, 2, 1, 1],
        [16, 64, 72, 72, 120, 120, 240, 200, 184, 184, 480, 672, 672, 960, 960],
        [16, 24, 24, 40, 40, 40, 80, 80, 80, 80, 112, 112, 160, 160, 160],
        [0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1],
    )
    return MobileNetV3(blocks, 6, 1280, **options)


def _mobilenet_v3_small(**options: Any) -> MobileNetV3:
    blocks = zip(
        [3, 3, 3, 5, 5, 5, 5, 5, 5, 5, 5],
        [2, 2, 1, 2, 1, 1, 1, 1, 2, 1, 1],
        [16, 72, 88, 96, 240, 240, 120, 144, 288, 576, 576],
        [16, 24, 24, 40, 40, 40, 48, 48, 96, 96, 96],
        [1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1],
    )
    return MobileNetV3(blocks, 3, 1024, **options)
