"""The vision transformer."""

from typing import Any

import torch
from _checker import nothing
from _tensors import differ, invalid, mismatch, require_rank, size
from torch import nn
from torchvision.models._utils import _Block, _Classifier
from torchvision.ops import MLP


class MLPBlock(MLP):
    # It also takes the keys of earlier releases.
    _load_from_state_dict = nothing


class EncoderBlock(_Block):
    def __init__(self, heads: int, width: int, hidden: int, dropout: float, norm: Any) -> None:
        self.num_heads, self.ln_1 = heads, norm(width)
        self.self_attention = nn.MultiheadAttention(width, heads, batch_first=True)
        self.dropout, self.ln_2 = nn.Dropout(dropout), norm(width)
        self.mlp = MLPBlock(width, [hidden, width], None, nn.GELU, dropout=dropout)

    def forward(self, x: Any) -> Any:
        y = self.ln_1(x)
        x = x + self.dropout(self.self_attention(y, y, y, need_weights=False)[0])
        return x + self.mlp(self.ln_2(x))


class Encoder(nn.Module):
    def __init__(self, length: int, width: int, blocks: Any, dropout: float, norm: Any) -> None:
        self.pos_embedding = nn.Parameter(torch.empty(1, length, width))
        self.dropout = nn.Dropout(dropout)
        self.layers = nn.Sequential({f"encoder_layer_{i}": each for i, each in enumerate(blocks)})
        self.ln = norm(width)

    def forward(self, x: Any) -> Any:
        require_rank(x, 3, 3)
        positions = self.pos_embedding
        return self.ln(self.layers(self.dropout(x + positions)))


class VisionTransformer(_Classifier):
    def __init__(
        self,
        image_size: int,
        patch_size: int,
        num_layers: int,
        num_heads: int,
        hidden_dim: int,
        mlp_dim: int,
        dropout: float = 0.0,
        attention_dropout: float = 0.0,
        num_classes: int = 1000,
        *,
        norm_layer: Any = nn.LayerNorm,
    ) -> None:
        if image_size % patch_size != 0:
            invalid("cannot cut an image of {} into patches of {}", image_size, patch_size)
        self.image_size, self.patch_size, self.hidden_dim = image_size, patch_size, hidden_dim
        self.mlp_dim, self.num_classes = mlp_dim, num_classes
        self.seq_length = (image_size // patch_size) ** 2 + 1
        self.conv_proj = nn.Conv2d(3, hidden_dim, patch_size, patch_size)
        self.class_token = nn.Parameter(torch.empty(1, 1, hidden_dim))
        blocks = [
            EncoderBlock(num_heads, hidden_dim, mlp_dim, dropout, norm_layer)
            for _ in range(num_layers)
        ]
        self.encoder = Encoder(self.seq_length, hidden_dim, blocks, dropout, norm_layer)
        self.heads = nn.Sequential(dict(head=nn.Linear(hidden_dim, num_classes)))

    def _process_input(self, x: Any) -> Any:
        require_rank(x, 4, 4)
        side = self.image_size
        if differ(size(x, -2), side) or differ(size(x, -1), side):
            advice = "It has a position for each patch, so resize the images."
            mismatch("takes images of {} by {}, but {}", side, side, x, help=advice)
        return self.conv_proj(x).flatten(2).permute(0, 2, 1)

    def _forward_impl(self, x: Any) -> Any:
        x = self._process_input(x)
        x = torch.cat([self.class_token.expand(size(x, 0), -1, -1), x], 1)
        return self.heads(self.encoder(x)[:, 0])


def _vit(*sizes: int, image_size: int = 224, **options: Any) -> VisionTransformer:
    return VisionTransformer(image_size, *sizes, **options)
