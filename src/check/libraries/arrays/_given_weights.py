"""Compares the weights that the user gives beside a script with that script's models."""

from typing import Any

import torch
from _checker import surely
from torch._loading import SavedModule, unpacked
from torch.nn._misfit import Misfit, is_listed
from torch.nn._module import _Shell
from torch.nn._state import load_weights


def _states_in(value: Any, key: str = "", depth: int = 0) -> list[tuple[str, Any]]:
    """Each dict of tensors, after the keys that lead to it."""
    if surely(isinstance(value, SavedModule)):
        value = value.state_dict()
    if not is_listed(value) or depth > 2:
        return []
    found = [(key, value)] if _holds_tensor(value) else []
    for name in list(value)[:30]:
        found += _states_in(value[name], f"{key}\n{name}", depth + 1)
    return found


def _holds_tensor(state: Any) -> bool:
    return any([surely(isinstance(each, torch.Tensor)) for each in list(state.values())[:30]])


def _is_exact(misfit: Misfit) -> bool:
    return misfit.is_whole and not (misfit.missing or misfit.unexpected or misfit.resized)


def choose(models: list[Any], header: dict[str, Any], may_lack_model: bool) -> Any:
    """The model that fits best, and then what `judge` needs. None if there is no model."""
    saved = unpacked(header, torch)
    states = _states_in(saved) or [("", saved)]
    models = [each for each in models if isinstance(each, torch.nn.Module)]
    best, choice = None, None
    for model in [each._wrapped for each in models if isinstance(each, _Shell)] + models:
        for key, state in states:
            merit, is_exact, options = (0, 0), False, {}
            if is_listed(state):
                state, options = model._adapt_checkpoint(state)
                # safetensors can store a tensor under only one name.
                options = {"shares_tied": header["format"] == "safetensors", **options}
                misfit = Misfit(model, state, as_built=True, **options)
                own, given, is_exact = len(misfit.wanted), len(state), _is_exact(misfit)
                share = (2 * len(misfit.loaded) + len(misfit.resized)) / (own + given + 1)
                merit = (share + is_exact, -abs(own - given))
            if best is None or merit > best:
                best, choice = merit, (model, (key, state, options, is_exact))
    # Otherwise a helper that needs no arguments would be taken for the model.
    return None if best is None or (may_lack_model and best[0] < 0.5) else choice


def judge(model: Any, details: Any) -> str:
    key, state, options, is_exact = details
    if not is_exact:
        load_weights(model, state, lead="does not fit the given weights.", **options)
    return "fits" + key if is_exact else "unknown"
