"""`v2.functional`, where it differs from the first set."""

from typing import Any

import torch
from _checker import surely, unmodelled
from torchvision.transforms import functional as F


def to_image(inpt: Any) -> Any:
    return (
        F._channels_first(inpt) if not F._is_tensor(inpt) else inpt if inpt.ndim > 2 else inpt[None]
    )


def to_dtype(inpt: Any, dtype: Any = torch.float32, scale: bool = False) -> Any:
    return inpt.to(dtype) if F._is_tensor(inpt) and not isinstance(dtype, dict) else unmodelled()


def normalize(inpt: Any, mean: Any, std: Any, inplace: bool = False) -> Any:
    F._require_floats(inpt)
    if not F._is_tensor(inpt):
        return unmodelled()
    # Unlike the first set's, it stretches one channel.
    is_grey = surely(inpt.shape[-3] == 1 and not inplace)
    return inpt * inpt.new_empty(len(mean), 1, 1) if is_grey else F.normalize(inpt, mean, std)


def __getattr__(name: str) -> Any:
    return getattr(F, name.replace("horizontal_", "h").replace("vertical_", "v"))
