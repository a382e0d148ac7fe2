"""How `from_pretrained` matches a checkpoint's names to a model's."""

from typing import Any

import torch
from _checker import lost, some_value, surely
from _layers import survey
from _project import import_module, read_text
from _tensors import mismatch
from safetensors.torch import load_file
from torch.nn._advice import advice_on_sizes, listing
from torch.nn._misfit import Misfit, is_listed
from transformers._hub import find

_OLD_ENDINGS = {"LayerNorm.gamma": "LayerNorm.weight", "LayerNorm.beta": "LayerNorm.bias"}
# Buffers that were once saved.
_DROPPED_ENDINGS = ("position_ids", "inv_freq", "masked_bias", ".attn.bias", ".attention.bias")


def _renamed(name: str) -> str:
    old = next((each for each in _OLD_ENDINGS if name.endswith(each)), None)
    return name if old is None else name.removesuffix(old) + _OLD_ENDINGS[old]


def _matches(name: str, pattern: str) -> bool:
    """Such a pattern is nearly always plain text, around a layer's number."""
    parts = pattern.strip("^$").replace(".*", r"\d+").split(r"\d+")
    return all([part.replace("\\", "") in name for part in parts])


def _has_own_renaming(model: Any) -> bool:
    """Whether the package converts this architecture's names by rules that we don't follow."""
    folder = import_module("transformers").__path__[0]
    if find(folder, "conversion_mapping.py", {}) is None:
        return bool(getattr(model, "_checkpoint_conversion_mapping", None))
    rules = read_text(folder + "/conversion_mapping.py")
    names = model.config.model_type, type(model).__name__, type(model.base_model).__name__
    return any([f'"{each}"' in rules for each in names])


def adapt_checkpoint(model: Any, state: Any) -> tuple[Any, dict[str, Any]]:
    """A checkpoint of a bare model suits one with a head, and the reverse."""
    prefix, wanted = model.base_model_prefix + ".", survey(model, True)[0]
    is_bare = model.base_model is model
    has_head = any([name.startswith(prefix) for name in state])
    state = {_renamed(name): each for name, each in state.items()}
    if is_bare and has_head:
        state = {name[len(prefix) :]: state[name] for name in state if name.startswith(prefix)}
    elif not is_bare and not has_head:
        state = {name if name in wanted else prefix + name: state[name] for name in state}
    patterns = [
        *(model._keys_to_ignore_on_load_unexpected or ()),
        *(model._keys_to_ignore_on_load_missing or ()),
    ]

    def is_excused(name: str) -> bool:
        is_of_other_head = "pooler." in name or not (is_bare or name.startswith(prefix))
        is_spare = name not in wanted and (is_of_other_head or name.endswith(_DROPPED_ENDINGS))
        return is_spare or any([_matches(name, each) for each in patterns])

    options = {"is_excused": is_excused, "shares_tied": True}
    if _has_own_renaming(model):
        misfit = Misfit(model, state, as_built=True, **options)
        if misfit.missing and not misfit.resized:
            state = lost(
                some_value(), "transformers renames this model's weights as it loads them."
            )
    return state, options


def check_sizes(model: Any, name: Any, options: Any) -> None:
    """Only a size is an error here, since weights that are missing or spare are passed over."""
    modern, old = find(name, "model.safetensors", options), find(name, "pytorch_model.bin", options)
    state = load_file(modern) if modern else torch.load(old) if old else None
    state = adapt_checkpoint(model, state)[0] if is_listed(state) else None
    misfit = Misfit(model, state, as_built=True) if is_listed(state) else None
    if misfit is not None and surely(bool(misfit.resized)):
        first = list(misfit.resized)[0]
        mismatch(
            "gets weights that don't fit the model.{} "
            "The first is {} in the weights, but {} in the model",
            listing("Size mismatches", misfit.resized),
            misfit.given[first].shape,
            misfit.wanted[first].shape,
            help=f"{advice_on_sizes(misfit)} To start such layers afresh, pass "
            "`ignore_mismatched_sizes=True`.".strip(),
        )
