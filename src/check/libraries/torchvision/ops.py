"""`torchvision.ops`."""

import torch
import torchvision
from _checker import nothing
from torch import nn
from torch.nn._module import _pair

misc = stochastic_depth = torchvision.ops


class StochasticDepth(nn.Identity): ...


class FrozenBatchNorm2d(nn.Module):
    def __init__(self, num_features, eps=1e-5):
        self.eps = eps
        for name in ("weight", "bias", "running_mean", "running_var"):
            self.register_buffer(name, torch.zeros(num_features))

    # It passes over `num_batches_tracked`.
    _load_from_state_dict = nothing

    def forward(self, x):
        return x * self.weight[None, :, None, None]


class Permute(nn.Module):
    def __init__(self, dims):
        self.dims = dims

    def forward(self, x):
        return x.permute(self.dims)


class Conv2dNormActivation(nn.Sequential):
    def __init__(
        self,
        in_channels,
        out_channels,
        kernel_size=3,
        stride=1,
        padding=None,
        groups=1,
        norm_layer=nn.BatchNorm2d,
        activation_layer=nn.ReLU,
        dilation=1,
        inplace=True,
        bias=None,
    ):
        if padding is None:
            padding = [(k - 1) // 2 * d for k, d in zip(_pair(kernel_size), _pair(dilation))]
        bias = norm_layer is None if bias is None else bias
        super().__init__(
            nn.Conv2d(
                in_channels, out_channels, kernel_size, stride, padding, dilation, groups, bias
            )
        )
        self.extend([] if norm_layer is None else [norm_layer(out_channels)])
        self.extend([] if activation_layer is None else [activation_layer()])
        self.out_channels = out_channels


class SqueezeExcitation(nn.Module):
    def __init__(
        self, input_channels, squeeze_channels, activation=nn.ReLU, scale_activation=nn.Sigmoid
    ):
        self.avgpool = nn.AdaptiveAvgPool2d(1)
        self.fc1 = nn.Conv2d(input_channels, squeeze_channels, 1)
        self.fc2 = nn.Conv2d(squeeze_channels, input_channels, 1)
        self.activation, self.scale_activation = activation(), scale_activation()

    def forward(self, input):
        scale = self.fc2(self.activation(self.fc1(self.avgpool(input))))
        return input * self.scale_activation(scale)


class MLP(nn.Sequential):
    def __init__(
        self,
        in_channels,
        hidden_channels,
        norm_layer=None,
        activation_layer=nn.ReLU,
        inplace=None,
        bias=True,
        dropout=0.0,
    ):
        super().__init__()
        for width in hidden_channels[:-1]:
            self.append(nn.Linear(in_channels, width, bias))
            self.extend([] if norm_layer is None else [norm_layer(width)])
            self.extend([activation_layer(), nn.Dropout(dropout)])
            in_channels = width
        self.extend([nn.Linear(in_channels, hidden_channels[-1], bias), nn.Dropout(dropout)])
