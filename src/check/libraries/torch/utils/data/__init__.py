"""Datasets, and the batches that a loader makes of them."""

import torch
from torch.utils.data._batches import DataLoader, default_collate
from torch.utils.data._datasets import *

dataset = dataloader = distributed = sampler = torch.utils.data
