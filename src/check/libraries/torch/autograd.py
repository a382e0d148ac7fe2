"""Gradients, which have the type of what they are taken for."""

import torch
from _checker import surely
from _tensors import make

function = grad_mode = torch.autograd
profiler = torch.profiler
no_grad = torch.no_grad
enable_grad = torch.enable_grad
inference_mode = torch.inference_mode
set_grad_enabled = torch.set_grad_enabled


def Variable(data, requires_grad=False, volatile=False):
    is_tensor = surely(isinstance(data, torch.Tensor))
    return data.detach().requires_grad_(requires_grad) if is_tensor else data


def grad(outputs, inputs, *args, **kwargs):
    torch.nn._hooks.run_gradient_hooks()
    return tuple(make(each) for each in ([inputs] if isinstance(inputs, torch.Tensor) else inputs))


class _Context:
    def save_for_backward(self, *tensors):
        self.saved_tensors = tensors


class Function:
    @classmethod
    @torch.no_grad()
    def apply(cls, *args, **kwargs):
        if cls.setup_context is not None:
            return cls.forward(*args, **kwargs)
        return cls.forward(_Context(), *args, **kwargs)

    setup_context = None
