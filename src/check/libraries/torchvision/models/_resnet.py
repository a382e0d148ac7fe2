"""ResNet, which is also ResNeXt and the wide ResNet."""

from typing import Any

from torch import nn
from torchvision.models._utils import _Block, _Classifier


def conv3x3(
    in_planes: int, out_planes: int, stride: int = 1, groups: int = 1, dilation: int = 1
) -> Any:
    return nn.Conv2d(in_planes, out_planes, 3, stride, dilation, dilation, groups, False)


def conv1x1(in_planes: int, out_planes: int, stride: int = 1) -> Any:
    return nn.Conv2d(in_planes, out_planes, 1, stride, bias=False)


class _Residual(_Block):
    def __init__(
        self,
        inplanes: int,
        planes: int,
        stride: int = 1,
        downsample: Any = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: Any = None,
    ) -> None:
        norm_layer = norm_layer or nn.BatchNorm2d
        self._add_layers(inplanes, planes, stride, groups, base_width, dilation, norm_layer)
        self.downsample, self.stride = downsample, stride

    def forward(self, x: Any) -> Any:
        out = self._residual(self.bn2(self.conv2(self.relu(self.bn1(self.conv1(x))))))
        shortcut = x if self.downsample is None else self.downsample(x)
        out += shortcut
        return self.relu(out)


class BasicBlock(_Residual):
    expansion = 1

    def _add_layers(
        self, inputs: int, planes: int, stride: int, groups: int, base: int, gap: int, norm: Any
    ) -> None:
        if groups != 1 or base != 64 or gap > 1:
            raise ValueError("a BasicBlock can have no groups, other width or dilation")
        self.conv1, self.bn1, self.relu = conv3x3(inputs, planes, stride), norm(planes), nn.ReLU()
        self.conv2, self.bn2 = conv3x3(planes, planes), norm(planes)

    def _residual(self, x: Any) -> Any:
        return x


class Bottleneck(_Residual):
    expansion = 4

    def _add_layers(
        self, inputs: int, planes: int, stride: int, groups: int, base: int, gap: int, norm: Any
    ) -> None:
        width, outputs = planes * base // 64 * groups, planes * self.expansion
        self.conv1, self.bn1 = conv1x1(inputs, width), norm(width)
        self.conv2, self.bn2 = conv3x3(width, width, stride, groups, gap), norm(width)
        self.conv3, self.bn3, self.relu = conv1x1(width, outputs), norm(outputs), nn.ReLU()

    def _residual(self, x: Any) -> Any:
        return self.bn3(self.conv3(self.relu(x)))


class ResNet(_Classifier):
    def __init__(
        self,
        block: Any,
        layers: Any,
        num_classes: int = 1000,
        zero_init_residual: bool = False,
        groups: int = 1,
        width_per_group: int = 64,
        replace_stride_with_dilation: Any = None,
        norm_layer: Any = None,
    ) -> None:
        self._norm_layer = norm_layer or nn.BatchNorm2d
        self.inplanes, self.dilation, self.groups, self.base_width = 64, 1, groups, width_per_group
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), self._norm_layer(64)
        self.relu, self.maxpool = nn.ReLU(), nn.MaxPool2d(3, 2, 1)
        dilates = replace_stride_with_dilation or [False] * 3
        self.layer1 = self._make_layer(block, 64, layers[0])
        self.layer2 = self._make_layer(block, 128, layers[1], stride=2, dilate=dilates[0])
        self.layer3 = self._make_layer(block, 256, layers[2], stride=2, dilate=dilates[1])
        self.layer4 = self._make_layer(block, 512, layers[3], stride=2, dilate=dilates[2])
        self.avgpool = nn.AdaptiveAvgPool2d((1, 1))
        self.fc = nn.Linear(512 * block.expansion, num_classes)

    def _make_layer(
        self, block: Any, planes: int, blocks: int, stride: int = 1, dilate: bool = False
    ) -> Any:
        inputs, outputs, norm = self.inplanes, planes * block.expansion, self._norm_layer
        options = dict(groups=self.groups, base_width=self.base_width, norm_layer=norm)
        dilation, downsample, self.inplanes = self.dilation, None, outputs
        if dilate:
            self.dilation, stride = dilation * stride, 1
        if stride != 1 or inputs != outputs:
            downsample = nn.Sequential(conv1x1(inputs, outputs, stride), norm(outputs))
        return nn.Sequential(
            block(inputs, planes, stride, downsample, self.groups, self.base_width, dilation, norm),
            *[block(outputs, planes, dilation=self.dilation, **options) for _ in range(1, blocks)],
        )

    def _forward_impl(self, x: Any) -> Any:
        x = self.maxpool(self.relu(self.bn1(self.conv1(x))))
        x = self.layer4(self.layer3(self.layer2(self.layer1(x))))
        return self.fc(self.avgpool(x).flatten(1))
