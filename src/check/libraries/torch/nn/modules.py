"""The longer paths to the layers, as in `torch.nn.modules.batchnorm._BatchNorm`."""

import torch
from _devices import forget_devices
from torch.nn import *  # noqa: F403

activation = batchnorm = container = conv = dropout = linear = loss = torch.nn.modules
module = normalization = pooling = transformer = utils = torch.nn.modules


def data_parallel(module, inputs, device_ids=None, *, module_kwargs=None):
    forget_devices((inputs, module_kwargs))
    return module(*(inputs if isinstance(inputs, tuple) else (inputs,)), **(module_kwargs or {}))
