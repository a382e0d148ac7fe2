"""Mixed precision."""

import torch

autocast = torch.autocast
