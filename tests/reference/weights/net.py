"""The model that the recorded files were saved from, with its defaults."""

import torch
from torch import nn


class Net(nn.Module):
    def __init__(
        self, vocab=7, width=4, depth=2, num_classes=5, bias=True, norm=True, stats=True,
        both_ways=False, mask=True, tied=False,
    ):  # fmt: skip
        super().__init__()
        self.scale = nn.Parameter(torch.ones(()))
        self.register_buffer("mask", torch.ones(2, 2), persistent=mask)
        self.embed = nn.Embedding(vocab, width)
        self.blocks = nn.Sequential(*[nn.Linear(width, width, bias=bias) for _ in range(depth)])
        self.norm = nn.BatchNorm1d(width, track_running_stats=stats) if norm else None
        self.rnn = nn.GRU(width, 2, bidirectional=both_ways)
        self.decode = nn.Linear(width, vocab, bias=False)
        self.fc = nn.Linear(width, num_classes)
        if tied:
            self.decode.weight = self.embed.weight

    def forward(self, ids):
        return self.fc(self.blocks(self.embed(ids)))
