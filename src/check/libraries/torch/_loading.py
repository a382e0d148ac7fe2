"""Tensors from files."""

from typing import Any

import _data
import torch
from _checker import surely


def load(f: Any, map_location: Any = None, *args: Any, **options: Any) -> Any:
    header, gap = _data.read(f, "tensors")
    if header is None:
        return _data.unknown(gap)
    tensors = _data.tensors_in(header, torch)
    # Otherwise they are on the device that they were saved from.
    if surely(isinstance(map_location, (str, torch.device))):
        tensors = {name: each.to(map_location) for name, each in tensors.items()}
    # A checkpoint may hold more than tensors, so it is not given as a dict of them.
    return tensors[""] if list(tensors) == [""] else _data.Archive(tensors)


def save(obj: Any, f: Any, *args: Any, **options: Any) -> None:
    _data.write(f)
