"""Functions of features: products, norms and attention."""

import torch
from _checker import some_int, surely
from _tensors import (
    appended,
    broadcast,
    classes_in,
    differ,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    scrambled,
    size,
    sizes_of,
)

cosine_similarity = torch.cosine_similarity


def linear(input, weight, bias=None):
    require_rank(weight, 1, 2)
    if differ(size(input, -1), size(weight, -1)):
        mismatch(
            "takes {} features, but gets {}: {} and {}",
            size(weight, -1),
            size(input, -1),
            input,
            weight,
        )
    require_dtype(input, weight)
    is_matrix = surely(weight.ndim == 2)
    result = (
        resized(input, -1, size(weight, 0))
        if is_matrix
        else make(input, [*input.shape[:-1], *weight.shape[:-1]])
    ).contiguous()
    if bias is not None:
        bias.expand(result.shape)
        require_dtype(bias, weight)
    return result


def embedding(input, weight, padding_idx=None, *args, **options):
    require_dtype(input, "int32 or int64")
    require_rank(weight, 2, 2)
    ids = classes_in(input, size(weight, 0))
    if ids is not None and surely(ids[-1] >= size(weight, 0)):
        mismatch("has {} rows, counting from 0, but the ids go up to {}", size(weight, 0), ids[-1])
    return appended(input, size(weight, 1), weight.dtype)


def one_hot(tensor, num_classes=-1):
    require_dtype(tensor, "int64")
    labels = classes_in(tensor, num_classes)
    if labels is not None and surely(0 <= num_classes <= labels[-1]):
        mismatch(
            "makes {} classes, counting from 0, but the labels go up to {}", num_classes, labels[-1]
        )
    return appended(tensor, some_int() if num_classes == -1 else num_classes, torch.int64)


def softmax(input, dim=None, _stacklevel=3, dtype=None):
    return torch.softmax(input, 0 if dim is None else dim, dtype)


log_softmax = softmin = softmax


def gumbel_softmax(logits, tau=1, hard=False, eps=1e-10, dim=-1):
    return torch.softmax(logits, dim)


def glu(input, dim=-1):
    if differ(size(input, dim) // 2 * 2, size(input, dim)):
        mismatch("halves axis {}, but {}", dim, input)
    return resized(input, dim, size(input, dim) // 2)


def dropout(input, p=0.5, training=True, inplace=False):
    if training and p != 0 and input.numel() != 0:
        require_dtype(input, "floats or complex numbers")
    return input.detach()


dropout1d = dropout2d = dropout3d = alpha_dropout = dropout


def prelu(input, weight):
    return make(input)


def normalize(input, p=2.0, dim=1, eps=1e-12):
    torch.norm(input, p, dim)
    return make(input)


def _require_like_weights(input, weight):
    # Narrow floats may meet float32 weights.
    require_dtype(input, "floats")
    if weight is not None and not (input.dtype.itemsize == 2 and weight.dtype == torch.float32):
        require_dtype(input, weight)


def layer_norm(input, normalized_shape, weight=None, bias=None, eps=1e-5):
    require_dtype(input, "floats")
    wanted = sizes_of(normalized_shape)
    if differ(input.shape[-len(wanted) :], wanted):
        mismatch("takes a shape that ends in {}, but {}", wanted, input)
    for each in (weight, bias):
        if each is not None and differ(each.shape, wanted):
            mismatch("takes weights of {}, but {}", wanted, each)
        _require_like_weights(input, each)
    return make(input).contiguous()


def rms_norm(input, normalized_shape, weight=None, eps=None):
    return layer_norm(input, normalized_shape)


def group_norm(input, num_groups, weight=None, bias=None, eps=1e-5):
    if size(input, 1) % num_groups != 0:
        mismatch("cannot put the channels into {} groups: {}", num_groups, input)
    if input.numel() == num_groups and size(input, 0) == 1:
        mismatch("needs more than one value per group, but {}", input)
    return make(input)


def batch_norm(
    input, running_mean=None, running_var=None, weight=None, bias=None, *args, **options
):
    for each in (running_mean, running_var, weight, bias):
        if each is not None and differ(each.numel(), size(input, 1)):
            mismatch("needs one value per channel, but {} and {}", input, each)
    return make(input)


instance_norm = batch_norm


def pairwise_distance(x1, x2, p=2.0, eps=1e-6, keepdim=False):
    return torch.sum(broadcast(x1, x2), -1, keepdim)


def scaled_dot_product_attention(
    query,
    key,
    value,
    attn_mask=None,
    dropout_p=0.0,
    is_causal=False,
    *,
    scale=None,
    enable_gqa=False,
):
    for each in (query, key, value):
        require_rank(each, 2)
        require_dtype(each, "floats")
        require_dtype(each, query)
    if enable_gqa:
        key, value = resized(key, -3, size(query, -3)), resized(value, -3, size(query, -3))
    if differ(size(query, -1), size(key, -1)):
        mismatch("needs queries and keys of the same width, but {} and {}", query, key)
    if differ(size(key, -2), size(value, -2)):
        mismatch("needs a value for each key, but {} and {}", key, value)
    scores = query @ key.mT
    if attn_mask is not None:
        if attn_mask.dtype != torch.bool and attn_mask.dtype != torch.float32:
            require_dtype(attn_mask, query)
        attn_mask.expand(scores.shape)
    return scrambled(scores @ value)
