"""Attention, and the transformers that are built on it."""

import copy

import torch
from _tensors import differ, invalid, make, mismatch, require_dtype, require_rank, scrambled, size
from torch.nn._containers import ModuleList
from torch.nn._module import Module, _expect, _weight
from torch.nn._norms import LayerNorm
from torch.nn._plain import Linear
from torch.nn._recurrent import RNNBase


def _require_mask(mask, shapes, advice):
    if mask.dtype != torch.bool:
        require_dtype(mask, "floats")
    wanted = shapes[-1] if mask.ndim == len(shapes[-1]) else shapes[0]
    if differ(mask.shape, wanted):
        mismatch("needs a mask of {}, but {}", wanted, mask, help=advice)


class MultiheadAttention(Module):
    def __init__(
        self,
        embed_dim,
        num_heads,
        dropout=0.0,
        bias=True,
        add_bias_kv=False,
        add_zero_attn=False,
        kdim=None,
        vdim=None,
        batch_first=False,
        device=None,
        dtype=None,
    ):
        if embed_dim <= 0 or num_heads <= 0 or embed_dim % num_heads != 0:
            invalid("cannot split {} features into {} heads", embed_dim, num_heads)
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim, self.batch_first = kdim or embed_dim, vdim or embed_dim, batch_first
        if (kdim is None or kdim == embed_dim) and (vdim is None or vdim == embed_dim):
            self.in_proj_weight = _weight(dtype, 3 * embed_dim, embed_dim)
        else:
            self.q_proj_weight = _weight(dtype, embed_dim, embed_dim)
            self.k_proj_weight = _weight(dtype, embed_dim, self.kdim)
            self.v_proj_weight = _weight(dtype, embed_dim, self.vdim)
        self.in_proj_bias = _weight(dtype, 3 * embed_dim) if bias else None
        self.bias_k = _weight(dtype, 1, 1, embed_dim) if add_bias_kv else None
        self.bias_v = _weight(dtype, 1, 1, embed_dim) if add_bias_kv else None
        self.out_proj = Linear(embed_dim, embed_dim, bias, device, dtype)
        self._extra_keys = add_bias_kv + add_zero_attn

    _input_axes = RNNBase._input_axes

    def forward(
        self,
        query,
        key,
        value,
        key_padding_mask=None,
        need_weights=True,
        attn_mask=None,
        average_attn_weights=True,
        is_causal=False,
    ):
        require_rank(query, 2, 3)
        _expect(self, query, -1, self.embed_dim, "features", "embed_dim")
        _expect(self, key, -1, self.kdim, "features in a key", "kdim", 6)
        _expect(self, value, -1, self.vdim, "features in a value", "vdim", 7)
        for each in (query, key, value):
            require_dtype(each, self.out_proj.weight)
        along = 1 if self.batch_first and query.ndim == 3 else 0
        batch = [size(query, 1 - along)] if query.ndim == 3 else []
        advice = (
            None
            if self.batch_first
            else "Without batch_first=True, inputs are [length, batch, features]."
        )
        if key.ndim != query.ndim or (batch and differ(size(key, 1 - along), batch[0])):
            mismatch("needs one batch, but {} and {}", query, key, help=advice)
        if differ(key.shape[:-1], value.shape[:-1]):
            mismatch("needs a value for each key, but {} and {}", key, value)
        pairs = [size(query, along), size(key, along)]
        if key_padding_mask is not None:
            _require_mask(key_padding_mask, [[*batch, pairs[1]]], advice)
        if attn_mask is not None:
            _require_mask(attn_mask, [pairs, [(batch or [1])[0] * self.num_heads, *pairs]], advice)
        heads = [] if average_attn_weights else [self.num_heads]
        weights = make(query, [*batch, *heads, pairs[0], pairs[1] + self._extra_keys])
        return scrambled(query), weights if need_weights else None


class _TransformerLayer(Module):
    def __init__(
        self,
        d_model,
        nhead,
        dim_feedforward=2048,
        dropout=0.1,
        activation="relu",
        layer_norm_eps=1e-5,
        batch_first=False,
        norm_first=False,
        bias=True,
        device=None,
        dtype=None,
    ):
        for name in self._attentions:
            setattr(
                self,
                name,
                MultiheadAttention(d_model, nhead, bias=bias, batch_first=batch_first, dtype=dtype),
            )
        self.linear1 = Linear(d_model, dim_feedforward, bias, dtype=dtype)
        self.linear2 = Linear(dim_feedforward, d_model, bias, dtype=dtype)
        for number in range(1, len(self._attentions) + 2):
            setattr(self, f"norm{number}", LayerNorm(d_model, bias=bias, dtype=dtype))
        self.activation = activation if callable(activation) else torch.relu

    def _attend_to_itself(self, x, mask, padding_mask):
        _expect(self, x, -1, self.self_attn.embed_dim, "features", "d_model")
        return self.norm1(self.self_attn(x, x, x, padding_mask, False, mask)[0])


class TransformerEncoderLayer(_TransformerLayer):
    _attentions = ("self_attn",)

    def forward(self, src, src_mask=None, src_key_padding_mask=None, is_causal=False):
        x = self._attend_to_itself(src, src_mask, src_key_padding_mask)
        return self.norm2(self.linear2(self.linear1(x)))


class TransformerDecoderLayer(_TransformerLayer):
    _attentions = ("self_attn", "multihead_attn")

    def forward(
        self,
        tgt,
        memory,
        tgt_mask=None,
        memory_mask=None,
        tgt_key_padding_mask=None,
        memory_key_padding_mask=None,
        tgt_is_causal=False,
        memory_is_causal=False,
    ):
        self._attend_to_itself(tgt, tgt_mask, tgt_key_padding_mask)
        x = self.multihead_attn(tgt, memory, memory, memory_key_padding_mask, False, memory_mask)[0]
        return self.norm3(self.linear2(self.linear1(self.norm2(x))))


class TransformerEncoder(Module):
    def __init__(
        self, encoder_layer, num_layers, norm=None, enable_nested_tensor=True, mask_check=True
    ):
        self.layers = ModuleList(copy.deepcopy(encoder_layer) for _ in range(num_layers))
        self.num_layers, self.norm = num_layers, norm

    def forward(self, src, mask=None, src_key_padding_mask=None, is_causal=None):
        for layer in self.layers:
            src = layer(src, src_mask=mask, src_key_padding_mask=src_key_padding_mask)
        return src if self.norm is None else self.norm(src)


class TransformerDecoder(Module):
    def __init__(self, decoder_layer, num_layers, norm=None):
        TransformerEncoder.__init__(self, decoder_layer, num_layers, norm)

    def forward(self, tgt, memory, *args, **kwargs):
        for layer in self.layers:
            tgt = layer(tgt, memory, *args, **kwargs)
        return tgt if self.norm is None else self.norm(tgt)


class Transformer(Module):
    def __init__(
        self,
        d_model=512,
        nhead=8,
        num_encoder_layers=6,
        num_decoder_layers=6,
        dim_feedforward=2048,
        dropout=0.1,
        activation="relu",
        custom_encoder=None,
        custom_decoder=None,
        layer_norm_eps=1e-5,
        batch_first=False,
        norm_first=False,
        bias=True,
        device=None,
        dtype=None,
    ):
        def stack(kind, layer_kind, count):
            layer = layer_kind(
                d_model,
                nhead,
                dim_feedforward,
                dropout,
                activation,
                batch_first=batch_first,
                bias=bias,
                dtype=dtype,
            )
            return kind(layer, count, LayerNorm(d_model, bias=bias, dtype=dtype))

        self.encoder = custom_encoder or stack(
            TransformerEncoder, TransformerEncoderLayer, num_encoder_layers
        )
        self.decoder = custom_decoder or stack(
            TransformerDecoder, TransformerDecoderLayer, num_decoder_layers
        )
        self.d_model, self.nhead, self.batch_first = d_model, nhead, batch_first

    def forward(
        self,
        src,
        tgt,
        src_mask=None,
        tgt_mask=None,
        memory_mask=None,
        src_key_padding_mask=None,
        tgt_key_padding_mask=None,
        memory_key_padding_mask=None,
        src_is_causal=None,
        tgt_is_causal=None,
        memory_is_causal=False,
    ):
        memory = self.encoder(src, src_mask, src_key_padding_mask)
        return self.decoder(
            tgt, memory, tgt_mask, memory_mask, tgt_key_padding_mask, memory_key_padding_mask
        )

    @staticmethod
    def generate_square_subsequent_mask(sz, device=None, dtype=None):
        return torch.empty(sz, sz, dtype=dtype)
