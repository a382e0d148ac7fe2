"""`generate`, for a model of any kind."""

from typing import Any

import torch
from _checker import some_value, store_attribute, unmodelled
from _tensors import variable

_INPUTS = ("input_ids", "input_features", "pixel_values", "inputs_embeds")


class _GenerationMixin:
    _has_own_generation = False

    def _use_settings(self, *new_settings: Any) -> Any:
        """Whoever has them may change what `generate` gives."""
        store_attribute(self, "_has_own_generation", True)
        return some_value()

    generation_config = property(_use_settings, _use_settings)

    def generate(self, inputs: Any = None, *args: Any, **options: Any) -> Any:
        first = next((x for x in (inputs, *map(options.get, _INPUTS)) if x is not None), None)
        is_unusual = "return_dict_in_generate" in options or "generation_config" in options
        if args or first is None or is_unusual or self._has_own_generation:
            return unmodelled()
        shape = first.shape[0] * options.get("num_return_sequences", 1), variable("generated")
        return first.new_empty(shape, dtype=torch.int64)


# A class of ours with a public name is taken to have any attribute that we leave out.
GenerationMixin = _GenerationMixin
