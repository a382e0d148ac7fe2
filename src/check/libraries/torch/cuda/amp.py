"""Mixed precision, by its older name."""

import torch

GradScaler = torch.amp.GradScaler


def autocast(enabled=True, dtype=None, cache_enabled=True):
    return torch.autocast("cuda", dtype, enabled)
