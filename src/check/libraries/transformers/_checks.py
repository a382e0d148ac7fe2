"""What a model that is known only from outside would refuse."""

from typing import Any

import torch
from _checker import is_plain, surely
from _tensors import differ, dims, mismatch
from torch.nn import functional


def check_labels(class_name: str, config: Any) -> None:
    """A checkpoint that was saved with the same head has weights for its own count of labels."""
    stored, wanted, head = config._stored_labels, config.num_labels, class_name.partition("For")[2]
    has_head = "Classification" in head and config.architectures[0].endswith(head)
    if surely(has_head and is_plain(stored) and stored != wanted):
        advice = "To start its last layer afresh, pass `ignore_mismatched_sizes=True`."
        mismatch("gets weights for {} labels, but the model has {}", stored, wanted, help=advice)


def check_length(input_ids: Any, config: Any) -> None:
    settings, most = vars(config), config.max_position_embeddings
    is_absolute = settings.get("position_embedding_type", "absolute") == "absolute"
    if surely(is_absolute and settings.get("position_biased_input", True) and input_ids.ndim == 2):
        length = input_ids.shape[1]
        if is_plain(most) and is_plain(length) and length > most:
            mismatch("takes at most {} tokens, but gets {}: {}", most, length, input_ids)


def check_mask(input_ids: Any, mask: Any) -> None:
    if mask is not None and surely(mask.ndim == 2 and mask.shape[1] != 1):
        if differ(dims(mask)[1], dims(input_ids)[1]):
            mismatch("needs a mask as long as its ids, but {} and {}", input_ids, mask)


def loss_of(logits: Any, labels: Any, config: Any) -> Any:
    if labels is None:
        return None
    # To use a value that is only guessed would settle its type.
    if not surely(type(labels) is torch.Tensor):
        return logits.sum()
    if surely(not labels.is_floating_point() and logits.shape[-1] != 1):
        return functional.cross_entropy(logits.flatten(0, -2), labels.flatten())
    if surely(labels.is_floating_point() and logits.shape[-1] != 1):
        if "problem_type" not in vars(config):
            return functional.binary_cross_entropy_with_logits(logits, labels)
    return logits.sum()
