"""`torch.sparse`. A sparse tensor has the type of the dense one that it stands for."""

from typing import Any

import torch
from _checker import unmodelled
from torch import Tensor

addmm = torch.addmm
softmax = log_softmax = torch.softmax


def mm(mat1: Tensor, mat2: Tensor, reduce: str = "sum") -> Tensor:
    return torch.mm(mat1, mat2)


def sum(input: Tensor, dim: Any = None, dtype: Any = None) -> Tensor:
    return torch.sum(input, dim, dtype=dtype)


def FloatTensor(indices: Tensor, values: Tensor = None, size: Any = None) -> Tensor:
    return unmodelled() if size is None else torch.sparse_coo_tensor(indices, values, size)
