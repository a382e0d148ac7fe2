"""Losses as layers, each of which calls its function."""

import torch.nn.functional as F
from torch.nn._module import Module


class _Loss(Module):
    def __init__(self, size_average=None, reduce=None, reduction="mean", **options):
        self.reduction = "none" if reduce is False else reduction

    def forward(self, input, target):
        return type(self)._function(input, target, reduction=self.reduction)


class _WeightedLoss(_Loss):
    def __init__(self, weight=None, size_average=None, reduce=None, reduction="mean"):
        super().__init__(size_average, reduce, reduction)
        self.weight = weight


class CrossEntropyLoss(_WeightedLoss):
    def __init__(
        self,
        weight=None,
        size_average=None,
        ignore_index=-100,
        reduce=None,
        reduction="mean",
        label_smoothing=0.0,
    ):
        super().__init__(weight, size_average, reduce, reduction)

    def forward(self, input, target):
        return F.cross_entropy(input, target, self.weight, reduction=self.reduction)


class NLLLoss(CrossEntropyLoss):
    def forward(self, input, target):
        return F.nll_loss(input, target, self.weight, reduction=self.reduction)


class BCELoss(_WeightedLoss):
    _function = F.binary_cross_entropy


class BCEWithLogitsLoss(_WeightedLoss):
    _function = F.binary_cross_entropy_with_logits

    def __init__(
        self, weight=None, size_average=None, reduce=None, reduction="mean", pos_weight=None
    ):
        super().__init__(weight, size_average, reduce, reduction)


class MSELoss(_Loss):
    _function = F.mse_loss


class L1Loss(_Loss):
    _function = F.l1_loss


class SmoothL1Loss(_Loss):
    _function = F.smooth_l1_loss


class HuberLoss(_Loss):
    _function = F.huber_loss

    def __init__(self, reduction="mean", delta=1.0):
        self.reduction = reduction


class KLDivLoss(_Loss):
    _function = F.kl_div
