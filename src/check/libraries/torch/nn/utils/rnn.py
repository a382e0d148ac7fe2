"""Sequences of different lengths."""

import torch
from _checker import some_int
from _devices import expect_cpu
from _tensors import differ, make, mismatch, resized, size


class PackedSequence:
    def __init__(self, padded):
        # As [length, batch, ...].
        self._padded = padded
        self.data = make(padded, [some_int(), *padded.shape[2:]])


def pad_sequence(sequences, batch_first=False, padding_value=0.0, padding_side="right"):
    first = sequences[0]
    for each in sequences:
        if differ(each.shape[1:], first.shape[1:]):
            mismatch("can pad only the first axis, but gets {} and {}", first.shape, each.shape)
    sizes = [max(size(each, 0) for each in sequences), len(sequences)]
    return make(first, [*(reversed(sizes) if batch_first else sizes), *first.shape[1:]])


def pack_padded_sequence(input, lengths, batch_first=False, enforce_sorted=True):
    expect_cpu(lengths)
    padded = input.transpose(0, 1) if batch_first else input
    return PackedSequence(resized(padded, 0, some_int()))


def pad_packed_sequence(sequence, batch_first=False, padding_value=0.0, total_length=None):
    padded = resized(sequence._padded, 0, total_length or some_int())
    lengths = torch.empty([size(padded, 1)], dtype=torch.int64, device="cpu")
    return padded.transpose(0, 1) if batch_first else padded, lengths
