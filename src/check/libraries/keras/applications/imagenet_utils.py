"""Preparing images for a model that was trained on ImageNet, and reading its scores."""

from typing import Any

import numpy as np
from _checker import some_float, some_text, surely, unmodelled
from _tensors import differ, mismatch
from keras.applications._models import __getattr__  # noqa: F401
from keras.config import _Shared


def preprocess_input(x: Any, data_format: Any = None, mode: str = "caffe") -> Any:
    has_means = mode != "tf" and (data_format or _Shared.data_format) == "channels_last"
    if not surely(isinstance(x, np.ndarray)):
        is_odd = surely(not x.dtype.is_floating or (has_means and x.shape[-1] != 3))
        return unmodelled() if is_odd else x / 1.0
    if surely(has_means and x.shape[-1] < 3):
        mismatch("needs 3 channels in the last axis, but {}", x)
    return x.copy() if x.dtype.is_floating else x.astype(_Shared.floatx.name)


def decode_predictions(preds: Any, top: int = 5) -> Any:
    if differ(preds.shape[1:], [1000]):
        mismatch("takes a batch of scores for ImageNet's 1000 classes, but {}", preds)
    return [[(some_text(), some_text(), some_float())] * top] * preds.shape[0]
