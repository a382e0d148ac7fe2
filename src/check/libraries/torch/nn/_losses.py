"""Losses as layers, each of which calls its function."""

import torch.nn.functional as F
from torch.nn._module import Module


class _Loss(Module):
    def __init__(self, size_average=None, reduce=None, reduction="mean", **options):
        self.reduction = "none" if reduce is False else reduction

    def forward(self, input, target):
        return type(self)._function(input, target, reduction=self.reduction)


class _WeightedLoss(_Loss):
    _buffer_names = ("weight",)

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
        self.ignore_index = ignore_index

    def forward(self, input, target):
        return F.cross_entropy(
            input, target, self.weight, None, self.ignore_index, None, self.reduction
        )


class NLLLoss(CrossEntropyLoss):
    def forward(self, input, target):
        return F.nll_loss(input, target, self.weight, None, self.ignore_index, None, self.reduction)


class BCELoss(_WeightedLoss):
    _function = F.binary_cross_entropy


class BCEWithLogitsLoss(_WeightedLoss):
    _function = F.binary_cross_entropy_with_logits
    _buffer_names = ("weight", "pos_weight")

    def __init__(
        self, weight=None, size_average=None, reduce=None, reduction="mean", pos_weight=None
    ):
        super().__init__(weight, size_average, reduce, reduction)
        self.pos_weight = pos_weight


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


class SoftMarginLoss(_Loss):
    _function = F.soft_margin_loss


class MultiLabelSoftMarginLoss(_WeightedLoss):
    _function = F.multilabel_soft_margin_loss


class _MarginLoss(_Loss):
    def __init__(self, margin=0.0, size_average=None, reduce=None, reduction="mean"):
        super().__init__(size_average, reduce, reduction)
        self.margin = margin

    def forward(self, input1, input2, target):
        return type(self)._function(input1, input2, target, reduction=self.reduction)


class MarginRankingLoss(_MarginLoss):
    _function = F.margin_ranking_loss


class CosineEmbeddingLoss(_MarginLoss):
    _function = F.cosine_embedding_loss


class TripletMarginLoss(_Loss):
    def __init__(self, margin=1.0, p=2.0, eps=1e-6, swap=False, *, reduce=None, reduction="mean"):
        super().__init__(None, reduce, reduction)

    def forward(self, anchor, positive, negative):
        return F.triplet_margin_loss(anchor, positive, negative, reduction=self.reduction)


class CTCLoss(_Loss):
    # Its lengths may stay on the CPU.
    _mixes_devices = True

    def __init__(self, blank=0, reduction="mean", zero_infinity=False):
        self.reduction = reduction

    def forward(self, log_probs, targets, input_lengths, target_lengths):
        return F.ctc_loss(log_probs, targets, input_lengths, target_lengths, 0, self.reduction)
