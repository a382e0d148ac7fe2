"""Gradients, which have the type of what they are taken for."""

import torch
from _tensors import make

function = torch.autograd
profiler = torch.profiler


def Variable(data, requires_grad=False, volatile=False):
    return data


def grad(outputs, inputs, *args, **kwargs):
    return tuple(make(each) for each in ([inputs] if isinstance(inputs, torch.Tensor) else inputs))


class _Context:
    def save_for_backward(self, *tensors):
        self.saved_tensors = tensors


class Function:
    @classmethod
    def apply(cls, *args, **kwargs):
        if cls.setup_context is not None:
            return cls.forward(*args, **kwargs)
        return cls.forward(_Context(), *args, **kwargs)

    setup_context = None
