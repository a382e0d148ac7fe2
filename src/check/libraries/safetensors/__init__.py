"""safetensors, for PyTorch and NumPy."""

from typing import Any

import _data
import numpy as _numpy
import torch as _torch
from _checker import surely, unmodelled
from torch._loading import unpacked


def _load(filename: Any, library: Any) -> Any:
    return _data.restore(filename, lambda header: unpacked(header, library))


class _OpenFile(_data.Archive):
    def keys(self) -> list[str]:
        return list(self._tensors)

    def get_tensor(self, name: str) -> Any:
        return self._tensors[name]


def safe_open(filename: Any, framework: str, device: Any = None) -> Any:
    if not surely(framework in ("pt", "torch", "np", "numpy")):
        return unmodelled()
    return _OpenFile(_load(filename, _torch if framework in ("pt", "torch") else _numpy))
