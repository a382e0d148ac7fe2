"""`torch.nn.utils`."""

import torch


def weight_norm(module, *args, **kwargs):
    return module


spectral_norm = weight_norm
parametrizations = torch.nn.utils
