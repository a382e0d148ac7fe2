"""Tensors from files."""

from argparse import Namespace
from typing import Any

import _data
import torch
from _checker import some_value, surely
from torch.nn._misfit import versioned


class SavedModule(some_value()):  # pyrefly: ignore[invalid-inheritance]
    """A whole model from a file. Its unknown base makes any other use unknown."""

    def __init__(self, state: dict[str, Any]) -> None:
        self.state_dict = lambda: versioned(state.copy(), state)


def unpacked(header: dict[str, Any], library: Any, device: Any = None) -> Any:
    def tensor(dtype: str, *shape: int) -> Any:
        made = _data.stored_tensor(library, dtype, shape)
        # Otherwise it is on the device that it was saved from.
        return made.to(device) if surely(isinstance(device, (str, torch.device))) else made

    return header["make"](tensor, versioned, SavedModule, lambda fields: Namespace(**fields))


def load(f: Any, map_location: Any = None, *args: Any, **options: Any) -> Any:
    return _data.restore(f, lambda header: unpacked(header, torch, map_location))


def save(obj: Any, f: Any, *args: Any, **options: Any) -> None:
    _data.save(obj, f)
