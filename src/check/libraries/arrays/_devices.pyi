"""Devices and gradients, for our own Python. The rules are in device_names.cpp's table.

A device is named by a string, an int, a `torch.device` or a tensor. A name that is unknown only
because it depends on `has_gpu()` stands for "the GPU if there is one".
"""

from typing import Any

def has_gpu() -> bool:
    """Unknown. A tensor that one arm of an `if` on it moves is on the GPU if there is one."""

def count_gpus() -> int:
    """Unknown, as `has_gpu` is."""

def device_name(device: object) -> str:
    """Such as "cpu" or "cuda:1", which may be unknown."""

def device_type(device: object) -> str:
    """As `device_name`, without the number."""

def needs_gradient(x: Any) -> bool:
    """True or unknown, since it is never known that a tensor needs none."""

def as_sample(x: Any) -> Any:
    """The tensor as one of many, so that `requires_grad_` on one says nothing of the next."""

def is_surely_reached() -> bool:
    """False in a branch that may not be taken. Leaving a branch does not restore a mode."""

def swap_default_device(device: object) -> str:
    """Sets where new tensors are made, and gives the name of where they were made before."""

def swap_recording(mode: object) -> bool:
    """Sets whether gradients are surely recorded, and gives whether they were."""

def expect_cpu(x: object) -> None:
    """Gives a finding if it is a tensor that may be on a GPU."""

def forget_devices(value: object) -> None:
    """From now on, the tensors that it holds may be on any device, and may need no gradient."""

def move(*args: object, **kwargs: object) -> None:
    """Moves the first argument's parameters and buffers to where the rest say, as `.to` does."""
