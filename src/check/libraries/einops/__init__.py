"""The rest of einops."""

import math

import numpy as np
import torch
from _tensors import differ, invalid, mismatch, require_rank, resized, scrambled


def _library_of(tensor):
    return torch if isinstance(tensor, torch.Tensor) else np


def einsum(*tensors_and_pattern):
    *tensors, pattern = tensors_and_pattern
    letters = {}
    equation = ""
    for word in pattern.replace(",", " , ").replace("->", " -> ").split():
        is_name = word not in (",", "->", "...")
        equation += (
            letters.setdefault(word, "abcdefghijklmnopqrstuvwxyz"[len(letters) % 26])
            if is_name
            else word
        )
    if "->" not in equation:
        invalid("needs `->` in its pattern")
    return _library_of(tensors[0]).einsum(equation, *tensors)


def parse_shape(x, pattern):
    names = pattern.split()
    if "..." in names:
        at = names.index("...")
        names = names[:at] + ["_"] * (x.ndim + 1 - len(names)) + names[at + 1 :]
    require_rank(x, len(names), len(names))
    return {name: length for name, length in zip(names, x.shape) if name != "_"}


def _axes_around_star(pattern):
    names = pattern.split()
    return names.index("*"), len(names) - 1 - names.index("*")


def pack(tensors, pattern):
    before, after = _axes_around_star(pattern)
    shapes, flat = [], []
    for each in tensors:
        require_rank(each, before + after)
        end = each.ndim - after
        shapes.append(each.shape[before:end])
        flat.append(each.reshape([*each.shape[:before], -1, *each.shape[end:]]))
    return _library_of(flat[0]).concatenate(flat, before), shapes


def unpack(tensor, packed_shapes, pattern):
    before, after = _axes_around_star(pattern)
    require_rank(tensor, before + after + 1, before + after + 1)
    counts = [math.prod(shape) for shape in packed_shapes]
    spare = tensor.shape[before] - sum(count for count in counts if count >= 0)
    if all(count >= 0 for count in counts) and differ(spare, 0):
        mismatch("makes pieces of {}, but {}", counts, tensor)
    pieces = [resized(tensor, before, count if count >= 0 else spare) for count in counts]
    return [
        scrambled(piece.reshape([*tensor.shape[:before], *shape, *tensor.shape[before + 1 :]]))
        for piece, shape in zip(pieces, packed_shapes)
    ]
