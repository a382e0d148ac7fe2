"""A program may run with a GPU or without, and both must work."""

import torch
from _checker import some_bool, some_int

is_available = some_bool
device_count = some_int
FloatTensor = torch.FloatTensor
LongTensor = torch.LongTensor
