"""The longer paths to the layers, as in `torch.nn.modules.batchnorm._BatchNorm`."""

import torch
from _checker import refill
from _devices import forget_devices
from torch.nn import *  # noqa: F403

activation = batchnorm = container = conv = dropout = linear = loss = torch.nn.modules
module = normalization = pooling = transformer = utils = torch.nn.modules


def data_parallel(module, inputs, device_ids=None, *, module_kwargs=None):
    forget_devices((inputs, module_kwargs))
    return module(*(inputs if isinstance(inputs, tuple) else (inputs,)), **(module_kwargs or {}))


def consume_prefix_in_state_dict_if_present(state_dict, prefix):
    refill(state_dict, {key.removeprefix(prefix): each for key, each in state_dict.items()})
