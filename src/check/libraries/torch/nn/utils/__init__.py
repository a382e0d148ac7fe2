"""`torch.nn.utils`."""

import torch


def weight_norm(module, *args, **kwargs):
    module._hide_state()
    return module


spectral_norm = remove_weight_norm = remove_spectral_norm = weight_norm
parametrizations = torch.nn.utils
