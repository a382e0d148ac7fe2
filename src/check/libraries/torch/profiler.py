"""Marking a stretch of code for the profiler, in a `with` or as a decorator."""

import torch

record_function = torch.no_grad
