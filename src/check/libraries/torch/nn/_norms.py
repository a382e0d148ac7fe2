"""Layers that normalise."""

import torch
import torch.nn.functional as F
from _tensors import invalid, make, mismatch, require_rank, size, sizes_of
from torch.nn._module import Module, _expect, _weight
from torch.nn.functional._dense import _require_like_weights


class _NormBase(Module):
    _buffer_names = ("running_mean", "running_var", "num_batches_tracked")

    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=True,
        track_running_stats=True,
        device=None,
        dtype=None,
    ):
        self.num_features, self.eps, self.momentum = num_features, eps, momentum
        self.affine, self.track_running_stats = affine, track_running_stats
        self.weight = _weight(dtype, num_features) if affine else None
        self.bias = _weight(dtype, num_features) if affine else None
        self.running_mean = (
            torch.empty([num_features], dtype=dtype) if track_running_stats else None
        )
        self.running_var = self.running_mean.clone() if track_running_stats else None
        self.num_batches_tracked = (
            torch.empty([], dtype=torch.int64) if track_running_stats else None
        )

    def _check(self, input, axis):
        known = self.running_mean if self.weight is None else self.weight
        if known is not None:
            _expect(self, input, axis, size(known, 0), "channels", "num_features")
        _require_like_weights(input, known)


class _BatchNorm(_NormBase):
    _ranks = (2, None)

    def forward(self, input):
        require_rank(input, *self._ranks)
        self._check(input, 1 - input.ndim)
        if self.training and size(input, 0) == 1 and input.numel() == size(input, 1) > 0:
            advice = "Use a larger batch, or call `eval()` first."
            mismatch("needs more than one value per channel to train, but {}", input, help=advice)
        return make(input)


class BatchNorm1d(_BatchNorm):
    _ranks = (2, 3)


class BatchNorm2d(_BatchNorm):
    _ranks = (4, 4)


class BatchNorm3d(_BatchNorm):
    _ranks = (5, 5)


class SyncBatchNorm(_BatchNorm):
    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=True,
        track_running_stats=True,
        process_group=None,
        device=None,
        dtype=None,
    ):
        super().__init__(num_features, eps, momentum, affine, track_running_stats, device, dtype)


class _InstanceNorm(_NormBase):
    def __init__(
        self,
        num_features,
        eps=1e-5,
        momentum=0.1,
        affine=False,
        track_running_stats=False,
        device=None,
        dtype=None,
    ):
        super().__init__(num_features, eps, momentum, affine, track_running_stats, device, dtype)

    def forward(self, input):
        require_rank(input, self._count + 1, self._count + 2)
        self._check(input, -1 - self._count)
        if (self.training or not self.track_running_stats) and input.shape[-self._count :] == (
            1,
        ) * self._count:
            mismatch("needs more than one position, but {}", input)
        return make(input)


class InstanceNorm1d(_InstanceNorm):
    _count = 1


class InstanceNorm2d(_InstanceNorm):
    _count = 2


class InstanceNorm3d(_InstanceNorm):
    _count = 3


class LayerNorm(Module):
    def __init__(
        self,
        normalized_shape,
        eps=1e-5,
        elementwise_affine=True,
        bias=True,
        device=None,
        dtype=None,
    ):
        self.normalized_shape, self.eps = sizes_of(normalized_shape), eps
        self.elementwise_affine = elementwise_affine
        self.weight = _weight(dtype, *self.normalized_shape) if elementwise_affine else None
        self.bias = _weight(dtype, *self.normalized_shape) if elementwise_affine and bias else None

    def forward(self, input):
        if len(self.normalized_shape) == 1:
            _expect(self, input, -1, self.normalized_shape[0], "features", "normalized_shape")
        _require_like_weights(input, self.weight)
        return F.layer_norm(input, self.normalized_shape)


class RMSNorm(Module):
    def __init__(
        self, normalized_shape, eps=None, elementwise_affine=True, device=None, dtype=None
    ):
        LayerNorm.__init__(self, normalized_shape, eps, elementwise_affine, False, device, dtype)

    def forward(self, input):
        return F.layer_norm(input, self.normalized_shape)


class GroupNorm(Module):
    def __init__(self, num_groups, num_channels, eps=1e-5, affine=True, device=None, dtype=None):
        if num_groups <= 0 or num_channels % num_groups != 0:
            invalid("cannot put {} channels into {} groups", num_channels, num_groups)
        self.num_groups, self.num_channels, self.eps = num_groups, num_channels, eps
        self.weight = _weight(dtype, num_channels) if affine else None
        self.bias = _weight(dtype, num_channels) if affine else None

    def forward(self, input):
        require_rank(input, 2)
        if self.weight is not None:
            _expect(self, input, 1 - input.ndim, self.num_channels, "channels", "num_channels", 1)
        _require_like_weights(input, self.weight)
        return F.group_norm(input, self.num_groups)


class LocalResponseNorm(Module):
    def forward(self, input):
        require_rank(input, 3)
        return make(input)
