"""The hooks that run around a layer's `forward`."""

from typing import Any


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


def ignore_hook(owner: Any, hook: Any, **options: Any) -> Any:
    """Gradients are not followed, so their hooks never run."""
    return RemovableHandle()
