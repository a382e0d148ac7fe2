"""Dense layers, and those that only wrap a function."""

import torch
import torch.nn.functional as F
from _checker import is_plain, surely
from _layers import warn
from _tensors import differ, invalid, make, require_dtype, require_rank, resized, size
from torch.nn._module import Module, Parameter, _blame_size, _expect, _weight


def _warn_if_unflattened(x, features):
    """Some width would do, but the features are those of a square map with all its channels."""
    if not (surely(x.ndim == 4) and is_plain(size(x, 1)) and is_plain(features)):
        return
    channels = size(x, 1)
    side = round((features / max(channels, 1)) ** 0.5)
    if surely(channels > 1 and side > 1 and channels * side * side == features):
        warn(
            "unlikely-size",
            f"This works only for a map that is {features} wide. "
            f"That is {channels} channels of {side} by {side}, so a flatten is likely missing.",
            "A Linear takes only the last axis.",
        )


class Linear(Module):
    def __init__(self, in_features, out_features, bias=True, device=None, dtype=None):
        self.in_features, self.out_features = in_features, out_features
        self.weight = _weight(dtype, out_features, in_features)
        self.bias = _weight(dtype, out_features) if bias else None

    def forward(self, input):
        outputs, inputs = self.weight.shape
        if differ(size(input, -1), inputs):
            _blame_size(self, input, -1, inputs, "features", "in_features")
        if not is_plain(size(input, -1)):
            _warn_if_unflattened(input, inputs)
        require_dtype(input, self.weight)
        return resized(input, -1, outputs)


class LazyLinear(Linear):
    def __init__(self, out_features, bias=True, device=None, dtype=None):
        super().__init__(0, out_features, bias, device, dtype)
        # Until its first call, it takes weights of any shape.
        self._hide_state()

    def forward(self, input):
        if self.in_features == 0:
            del self._hides_state
            self.in_features = size(input, -1)
            self.weight = _weight(self.weight.dtype, self.out_features, self.in_features)
        return super().forward(input)


class Bilinear(Module):
    def __init__(
        self, in1_features, in2_features, out_features, bias=True, device=None, dtype=None
    ):
        self.weight = _weight(dtype, out_features, in1_features, in2_features)
        self.bias = _weight(dtype, out_features) if bias else None

    def forward(self, input1, input2):
        _expect(self, input1, -1, size(self.weight, 1), "features", "in1_features")
        _expect(self, input2, -1, size(self.weight, 2), "features", "in2_features", 1)
        return resized(input1, -1, size(self.weight, 0))


class Embedding(Module):
    def __init__(
        self,
        num_embeddings,
        embedding_dim,
        padding_idx=None,
        max_norm=None,
        norm_type=2.0,
        scale_grad_by_freq=False,
        sparse=False,
        _weight=None,
        _freeze=False,
        device=None,
        dtype=None,
    ):
        if (
            padding_idx is not None
            and padding_idx != 0
            and not -num_embeddings <= padding_idx < num_embeddings
        ):
            invalid("has {} rows, so `padding_idx` cannot be {}", num_embeddings, padding_idx)
        self.num_embeddings, self.embedding_dim = num_embeddings, embedding_dim
        self.padding_idx = padding_idx
        table = torch.empty(num_embeddings, embedding_dim, dtype=dtype)
        self.weight = Parameter(table if _weight is None else _weight, not _freeze)

    @classmethod
    def from_pretrained(cls, embeddings, freeze=True, *args, **kwargs):
        return cls(size(embeddings, 0), size(embeddings, 1), _weight=embeddings, _freeze=freeze)

    def forward(self, input):
        return F.embedding(input, self.weight)


class Identity(Module):
    def forward(self, input):
        return input


class Flatten(Module):
    def __init__(self, start_dim=1, end_dim=-1):
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, input):
        return torch.flatten(input, self.start_dim, self.end_dim)


class Unflatten(Module):
    def __init__(self, dim, unflattened_size):
        self.dim, self.unflattened_size = dim, unflattened_size

    def forward(self, input):
        return torch.unflatten(input, self.dim, self.unflattened_size)


class _Wrapper(Module):
    """Passes its constructor's arguments on to `_function`, after the input."""

    def __init__(self, *args, **kwargs):
        self._args, self._kwargs = args, kwargs

    def forward(self, input):
        return type(self)._function(input, *self._args, **self._kwargs)


class _Activation(Module):
    """Takes floats, and keeps their type."""

    def forward(self, input):
        return F.mish(input)


class ReLU(Module):
    def forward(self, input):
        return F.relu(input)


class ReLU6(ReLU): ...


class Hardtanh(ReLU): ...


class Threshold(ReLU): ...


class LeakyReLU(_Activation): ...


class RReLU(_Activation): ...


class ELU(_Activation): ...


class CELU(_Activation): ...


class SELU(_Activation): ...


class GELU(_Activation): ...


class SiLU(_Activation): ...


class Mish(_Activation): ...


class Hardswish(_Activation): ...


class Hardsigmoid(_Activation): ...


class LogSigmoid(_Activation): ...


class Softplus(_Activation): ...


class Softsign(_Activation): ...


class Softmax2d(_Activation): ...


class PReLU(_Activation):
    def __init__(self, num_parameters=1, init=0.25, device=None, dtype=None):
        self.weight = _weight(dtype, num_parameters)

    def forward(self, input):
        if size(self.weight, 0) != 1:
            _expect(self, input, 1 - input.ndim, size(self.weight, 0), "channels", "num_parameters")
        return F.mish(input)


class Sigmoid(Module):
    def forward(self, input):
        return torch.sigmoid(input)


class Tanh(Module):
    def forward(self, input):
        return torch.tanh(input)


class Softmax(Module):
    def __init__(self, dim=None):
        self.dim = dim

    def forward(self, input):
        return F.softmax(input, self.dim)


class LogSoftmax(Module):
    __init__, forward = Softmax.__init__, Softmax.forward


class GLU(_Wrapper):
    _function = F.glu


class _Dropout(Module):
    def __init__(self, p=0.5, inplace=False):
        self.p = p

    def forward(self, input):
        return F.dropout(input, self.p, self.training)


class Dropout(_Dropout): ...


class Dropout1d(_Dropout): ...


class Dropout2d(_Dropout):
    def forward(self, input):
        if self.training and self.p != 0 and input.numel() != 0:
            require_rank(input, 2)
        return super().forward(input)


class Dropout3d(_Dropout): ...


class AlphaDropout(_Dropout): ...


class Upsample(_Wrapper):
    _function = F.interpolate


class UpsamplingNearest2d(Upsample): ...


class UpsamplingBilinear2d(Upsample): ...


class PixelShuffle(_Wrapper):
    _function = F.pixel_shuffle


class PixelUnshuffle(_Wrapper):
    _function = F.pixel_unshuffle


class ChannelShuffle(Module):
    def forward(self, input):
        return make(input)


class Unfold(_Wrapper):
    _function = F.unfold


class Fold(_Wrapper):
    _function = F.fold


class _Pad(Module):
    _mode = "constant"

    def __init__(self, padding, value=0):
        self.padding = (padding,) * 2 * self._count if isinstance(padding, int) else padding

    def forward(self, input):
        return F.pad(input, self.padding, self._mode)


class ConstantPad1d(_Pad):
    _count = 1


class ConstantPad2d(_Pad):
    _count = 2


class ConstantPad3d(_Pad):
    _count = 3


class ZeroPad1d(ConstantPad1d): ...


class ZeroPad2d(ConstantPad2d): ...


class ReflectionPad1d(_Pad):
    _count, _mode = 1, "reflect"


class ReflectionPad2d(_Pad):
    _count, _mode = 2, "reflect"


class ReplicationPad1d(_Pad):
    _count, _mode = 1, "replicate"


class ReplicationPad2d(_Pad):
    _count, _mode = 2, "replicate"


class ReplicationPad3d(_Pad):
    _count, _mode = 3, "replicate"


class PairwiseDistance(Module):
    def __init__(self, p=2.0, eps=1e-6, keepdim=False):
        self.keepdim = keepdim

    def forward(self, x1, x2):
        return F.pairwise_distance(x1, x2, keepdim=self.keepdim)


class CosineSimilarity(Module):
    def __init__(self, dim=1, eps=1e-8):
        self.dim = dim

    def forward(self, x1, x2):
        return F.cosine_similarity(x1, x2, self.dim)
