"""The hooks that run around a layer's `forward`, and those that see gradients."""

from typing import Any

import torch
from _checker import some_bool, some_int
from _tensors import some_tensor

_gradient_hooks: dict[Any, Any] = {}


class RemovableHandle:
    """It is also the hook's key in the layer's table."""

    __compares_by_identity__ = True

    def __init__(self, layer: Any = None, table: str = "") -> None:
        self._layer, self._table = layer, table

    def remove(self) -> None:
        if self._layer is not None:
            getattr(self._layer, self._table).pop(self, None)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: Any) -> None:
        self.remove()


def add_hook(layer: Any, table: str, hook: Any, prepend: bool, with_kwargs: bool) -> Any:
    handle = RemovableHandle(layer, table)
    # Layers without hooks share their class's empty table, so this makes a new one.
    old, new = getattr(layer, table), {handle: (hook, with_kwargs)}
    setattr(layer, table, {**new, **old} if prepend else {**old, **new})
    return handle


def run_with_hooks(layer: Any, /, *args: Any, **kwargs: Any) -> Any:
    for hook, with_kwargs in layer._forward_pre_hooks.values():
        changed = hook(layer, args, kwargs) if with_kwargs else hook(layer, args)
        if changed is not None and with_kwargs:
            args, kwargs = changed
        elif changed is not None:
            args = changed if isinstance(changed, tuple) else (changed,)
    output = layer.forward(*args, **kwargs)
    for hook, with_kwargs in layer._forward_hooks.values():
        changed = hook(layer, args, kwargs, output) if with_kwargs else hook(layer, args, output)
        if changed is not None:
            output = changed
    return output


def add_gradient_hook(owner: Any, hook: Any, **options: Any) -> Any:
    """`owner` is a layer or a tensor."""
    _gradient_hooks[hook] = owner
    return RemovableHandle()


def _gradients_for(owner: Any) -> tuple[Any, ...]:
    if not isinstance(owner, torch.nn.Module):
        return (owner.detach(),)
    gradient = some_tensor(torch.empty(0), None, None, "A layer's gradients are not followed.")
    return owner, (gradient,) * some_int(), (gradient,) * some_int()


def run_gradient_hooks() -> None:
    """We don't follow where gradients flow, so each may or may not run."""
    for hook, owner in list(_gradient_hooks.items()):
        if some_bool():
            hook(*_gradients_for(owner))
