"""A GPU of any make."""

from typing import Any

import torch
from _devices import count_gpus, has_gpu

is_available = has_gpu
device_count = count_gpus


def current_accelerator(check_available: bool = False) -> Any:
    return torch.device("cuda" if has_gpu() else "cpu")
