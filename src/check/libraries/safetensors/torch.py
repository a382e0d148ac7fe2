"""`safetensors.torch`."""

from typing import Any

import _data
import torch
from _layers import survey
from torch.nn._state import load_weights

from safetensors import _load


def load_file(filename: Any, device: Any = None) -> Any:
    return _load(filename, torch)


def save_file(tensors: Any, filename: Any, metadata: Any = None) -> None:
    _data.save(tensors, filename)


def load_model(model: Any, filename: Any, strict: bool = True, device: Any = None) -> Any:
    policy = "error" if strict else "ignore"
    return load_weights(model, load_file(filename), policy, policy, shares_tied=True)


def save_model(model: Any, filename: Any, *args: Any, **options: Any) -> None:
    state, ties = model.state_dict(), survey(model)[2]
    # Of a tensor's names, it keeps the one that sorts first.
    for first in set(ties.values()):
        for name in sorted([first] + [each for each in ties if ties[each] == first])[1:]:
            state.pop(name)
    _data.save({**state}, filename)
