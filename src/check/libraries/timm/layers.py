"""`timm.layers`."""

import timm
import torch
from _checker import some_bool
from torch import nn
from torch.nn._module import _ntuple

config = create_act = drop = helpers = mlp = norm = trace_utils = weight_init = timm.layers

to_ntuple = _ntuple
to_2tuple = _ntuple(2)
to_3tuple = _ntuple(3)
to_4tuple = _ntuple(4)
trunc_normal_ = trunc_normal_tf_ = lecun_normal_ = variance_scaling_ = nn.init.normal_
_assert = torch._assert


def use_fused_attn(experimental=False):
    return some_bool()


def make_divisible(v, divisor=8, min_value=None, round_limit=0.9):
    nearest = max(min_value or divisor, int(v + divisor / 2) // divisor * divisor)
    return nearest + divisor * (nearest < round_limit * v)


def get_act_layer(name="relu"):
    """Whatever an activation's name is, it keeps the type."""
    return (nn.ReLU if name else None) if isinstance(name, str) else name


def create_act_layer(name, inplace=None, **options):
    kind = get_act_layer(name)
    return None if kind is None else kind(**options)


def drop_path(x, drop_prob=0.0, training=False, scale_by_keep=True):
    return x


class DropPath(nn.Identity): ...


class LayerNorm2d(nn.LayerNorm):
    def __init__(self, num_channels, eps=1e-6, affine=True, **options):
        super().__init__(num_channels, eps, affine)

    def forward(self, x):
        return super().forward(x.movedim(1, -1)).movedim(-1, 1)


class Mlp(nn.Sequential):
    def __init__(
        self,
        in_features,
        hidden_features=None,
        out_features=None,
        act_layer=nn.GELU,
        norm_layer=None,
        bias=True,
        drop=0.0,
        use_conv=False,
        device=None,
        dtype=None,
    ):
        super().__init__()
        hidden, biases = hidden_features or in_features, to_2tuple(bias)
        kind, kernel = (nn.Conv2d, [1]) if use_conv else (nn.Linear, [])
        self.fc1 = kind(in_features, hidden, *kernel, bias=biases[0], dtype=dtype)
        self.act = act_layer()
        self.norm = nn.Identity() if norm_layer is None else norm_layer(hidden)
        self.fc2 = kind(hidden, out_features or in_features, *kernel, bias=biases[1], dtype=dtype)
