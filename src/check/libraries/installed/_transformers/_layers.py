"""Attention and its masks. Each model is set to "eager" attention, whose masks are simplest."""

from typing import Any

from _checker import some_int, some_value, surely
from torch import nn


class GradientCheckpointingLayer(nn.Module):
    gradient_checkpointing = False


def shows_attention(config: Any) -> bool:
    """Whether the real model's attention is the eager one, which alone gives its weights."""
    return surely(getattr(config, "_shows_attention", False))


def _attend_fused(
    module: Any,
    query: Any,
    key: Any,
    value: Any,
    attention_mask: Any = None,
    *args: Any,
    **options: Any,
) -> Any:
    """One head of keys stands for however many there are, since they are repeated to fit."""
    mask = None if attention_mask is None else attention_mask.to(query.dtype)
    output = nn.functional.scaled_dot_product_attention(query, key[:, :1], value[:, :1], mask)
    return output.transpose(1, 2).contiguous(), None


class _AttentionFunctions:
    def get_interface(self, name: str, eager: Any) -> Any:
        def attend(layer: Any, *args: Any, **options: Any) -> Any:
            if not hasattr(layer, "config"):
                return eager(layer, *args, **options)[0], some_value()
            function = eager if shows_attention(layer.config) else _attend_fused
            return function(layer, *args, **options)

        return attend


ALL_ATTENTION_FUNCTIONS = _AttentionFunctions()


def apply_chunking_to_forward(forward: Any, chunk_size: int, chunk_dim: int, *inputs: Any) -> Any:
    return forward(*inputs)


def _mask_for(embeds: Any, mask: Any, keys: Any, cache: Any, is_windowed: bool) -> Any:
    """Its axes are the batch, 1 for the heads, the queries and the keys."""
    if mask is not None and mask.ndim == 4:
        return mask
    batch, queries = embeds.shape[:2]
    if cache is not None:
        seen = cache.get_seq_length()
        count = some_int() if is_windowed and not surely(seen == 0) else seen + queries
    else:
        count = keys.shape[1] if mask is None else mask.shape[-1]
    return embeds.new_empty((batch, 1, queries, count))


def _causal(is_windowed: bool) -> Any:
    def create(
        config: Any, inputs_embeds: Any = None, attention_mask: Any = None, *args: Any, **more: Any
    ) -> Any:
        embeds = more.get("input_embeds", inputs_embeds)
        # Releases differ in what else comes before the cache.
        caches = [each for each in args if surely(hasattr(each, "get_seq_length"))]
        cache = caches[0] if caches else more.get("past_key_values")
        return _mask_for(embeds, attention_mask, embeds, cache, is_windowed)

    return create


create_causal_mask = _causal(False)
create_sliding_window_causal_mask = create_chunked_causal_mask = _causal(True)


def create_bidirectional_sliding_window_mask(
    config: Any,
    inputs_embeds: Any = None,
    attention_mask: Any = None,
    encoder_hidden_states: Any = None,
    **more: Any,
) -> Any:
    embeds = more.get("input_embeds", inputs_embeds)
    keys = embeds if encoder_hidden_states is None else encoder_hidden_states
    return _mask_for(embeds, attention_mask, keys, more.get("past_key_values"), True)


def create_bidirectional_mask(
    config: Any, inputs_embeds: Any = None, attention_mask: Any = None, *args: Any, **more: Any
) -> Any:
    is_plain = not more.get("and_mask_function") and not more.get("or_mask_function")
    if attention_mask is None and is_plain and more.get("allow_is_bidirectional_skip", True):
        return None
    return create_bidirectional_sliding_window_mask(
        config, inputs_embeds, attention_mask, *args, **more
    )
