"""`safetensors.torch`."""

from typing import Any

import torch
from _data import write_second

from safetensors import _load


def load_file(filename: Any, device: Any = None) -> Any:
    return _load(filename, torch)


save_file = write_second
