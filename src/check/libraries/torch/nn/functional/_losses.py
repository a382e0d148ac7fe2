"""Losses."""

import torch
from _checker import surely
from _tensors import (
    broadcast,
    classes_in,
    compare,
    differ,
    make,
    mismatch,
    propose,
    require_dtype,
    require_rank,
    size,
    with_unfit_target,
)


def _reduced(losses, reduction, reduce=None):
    return losses if reduction == "none" or reduce is False else make(losses, [])


def _require_classes(input, target, ignore_index):
    scores = size(input, 1 if input.ndim > 1 else 0)
    labels = classes_in(target, scores + (scores == ignore_index))
    if labels is None:
        return
    highest = labels[-1] - (labels[-1] == ignore_index)
    if surely(highest >= scores):
        mismatch(
            "has labels that go up to {}, but scores for {} classes, counting from 0",
            highest,
            scores,
            help=f"Give the last layer {highest + 1} outputs."
            if labels[0] == 0
            else f"The labels start at {labels[0]}. Make them count from 0.",
        )


def nll_loss(
    input, target, weight=None, size_average=None, ignore_index=-100, reduce=None, reduction="mean"
):
    require_rank(input, 1)
    require_dtype(input, "floats")
    wanted = (*input.shape[:1], *input.shape[2:]) if input.ndim > 1 else ()
    if differ(target.shape, wanted) and not (input.ndim == 1 and target.shape == (1,)):
        advice = "It takes scores of [batch, classes, ...], and class numbers of [batch, ...]."
        if target.ndim == input.ndim:
            propose(target, ".squeeze(1)" if size(target, 1 % target.ndim) == 1 else ".argmax(1)")
        if input.ndim == 3:
            propose(input, ".transpose(1, 2)")
        mismatch("needs a target of {}, but {} and {}", wanted, input, target, help=advice)
    if target.dtype != torch.uint8 or input.ndim > 2:
        require_dtype(target, "int64")
    if weight is not None and differ(weight.shape, [size(input, 1 if input.ndim > 1 else 0)]):
        mismatch("needs a weight for each class, but {} and {}", input, weight)
    _require_classes(input, target, ignore_index)
    return _reduced(make(input, wanted), reduction, reduce)


def cross_entropy(
    input,
    target,
    weight=None,
    size_average=None,
    ignore_index=-100,
    reduce=None,
    reduction="mean",
    label_smoothing=0.0,
):
    if target.ndim != input.ndim or (input.ndim == 1 and target.shape != input.shape):
        return nll_loss(input, target, weight, None, ignore_index, reduce, reduction)
    # The target holds a probability for each class.
    if differ(target.shape, input.shape) or not target.dtype.is_floating_point:
        if input.ndim > 1:
            nll_loss(input, target)
        require_dtype(target, "floats")
    require_rank(input, 1)
    require_dtype(input, "floats")
    return _reduced(torch.sum(input * target, 1 if input.ndim > 1 else 0), reduction, reduce)


def _pairs(input, target):
    if differ(input.shape, target.shape):
        if input.ndim == target.ndim + 1:
            propose(target, ".unsqueeze(-1)")
        if input.ndim + 1 == target.ndim:
            propose(target, ".squeeze(-1)")
        mismatch("needs equal shapes, but {} and {}", input, target)
    require_dtype(input, "floats")
    return make(input)


def binary_cross_entropy(
    input, target, weight=None, size_average=None, reduce=None, reduction="mean"
):
    losses = _pairs(input, target)
    require_dtype(target, input)
    return _reduced(losses, reduction, reduce)


def binary_cross_entropy_with_logits(
    input, target, weight=None, size_average=None, reduce=None, reduction="mean", pos_weight=None
):
    losses = _pairs(input, target)
    require_dtype(target, "floats")
    return _reduced(losses.to(target.dtype), reduction, reduce)


def _distance(input, target, reduction, reduce=None):
    losses = compare(input, target)
    require_dtype(losses, "floats")
    return _reduced(losses, reduction, reduce)


def mse_loss(input, target, size_average=None, reduce=None, reduction="mean", weight=None):
    # The broadcast would fail too, but its advice is a new axis.
    if surely(target.dtype == torch.int64 and input.ndim == 2 and target.shape == input.shape[:1]):
        if surely(1 not in input.shape) and differ(size(input, 1), size(target, 0)):
            advice = "For class numbers, use another loss, such as `nn.CrossEntropyLoss`."
            mismatch("cannot broadcast, since {} and {}", input, target, help=advice)
    loss = _distance(input, target, reduction, reduce)
    # Autocast would widen a half float first.
    is_fit = target.dtype in (torch.float32, torch.float16, torch.bfloat16)
    is_unfit = surely(input.dtype == torch.float32 and not is_fit)
    return with_unfit_target(loss, target.dtype) if is_unfit else loss


def l1_loss(input, target, size_average=None, reduce=None, reduction="mean", weight=None):
    losses = compare(input, target).abs()
    require_dtype(input, "numbers")
    require_dtype(target, "numbers")
    if reduction == "mean":
        require_dtype(losses, "floats")
    return torch.sum(losses) if reduction == "sum" else _reduced(losses, reduction, reduce)


def smooth_l1_loss(input, target, size_average=None, reduce=None, reduction="mean", beta=1.0):
    return _distance(input, target, reduction, reduce)


def huber_loss(input, target, reduction="mean", delta=1.0):
    return mse_loss(input, target, reduction=reduction)


def kl_div(input, target, size_average=None, reduce=None, reduction="mean", log_target=False):
    require_dtype(input, "floats")
    require_dtype(target, "floats")
    return _distance(input, target, reduction, reduce)


def soft_margin_loss(input, target, size_average=None, reduce=None, reduction="mean"):
    return _reduced(broadcast(input, target).to(input.dtype), reduction, reduce)


def multilabel_soft_margin_loss(input, target, weight=None, *, reduction="mean"):
    return _reduced(broadcast(input, target, weight).sum(-1), reduction)


def margin_ranking_loss(input1, input2, target, margin=0, *, reduction="mean"):
    return _reduced(broadcast(input1, input2, target), reduction)


def cosine_embedding_loss(input1, input2, target, margin=0, *, reduction="mean"):
    require_rank(target, 0, 1)
    return _reduced(broadcast(broadcast(input1, input2).sum(-1), target.bool()), reduction)


def triplet_margin_loss(anchor, positive, negative, margin=1.0, p=2, *, reduction="mean"):
    return _reduced(broadcast(anchor, positive, negative).sum(-1), reduction)


def ctc_loss(
    log_probs,
    targets,
    input_lengths,
    target_lengths,
    blank=0,
    reduction="mean",
    zero_infinity=False,
):
    require_rank(log_probs, 2, 3)
    batch = log_probs.shape[1:-1]
    for lengths in (input_lengths, target_lengths):
        count = torch.as_tensor(lengths).numel()
        if batch and differ(count, batch[0]):
            advice = "It takes scores of [time, batch, classes]."
            mismatch("gets {} lengths, but {}", count, log_probs, help=advice)
    return _reduced(make(log_probs, batch), reduction)
