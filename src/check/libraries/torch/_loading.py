"""Tensors from files."""

from typing import Any

import _data
import torch


def load(f: Any, *args: Any, **options: Any) -> Any:
    header, gap = _data.read(f, "tensors")
    if header is None:
        return _data.unknown(gap)
    tensors = _data.tensors_in(header, torch)
    # A checkpoint may hold more than tensors, so it is not given as a dict of them.
    return tensors[""] if list(tensors) == [""] else _data.Archive(tensors)


def save(obj: Any, f: Any, *args: Any, **options: Any) -> None:
    _data.write(f)
