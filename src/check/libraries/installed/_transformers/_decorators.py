"""The decorators of a model's `forward`."""

from dataclasses import dataclass
from typing import Any

from _checker import some_value, surely

from _transformers._layers import shows_attention


def as_it_is(decorated: Any = None, /, *args: Any, **options: Any) -> Any:
    """A decorator that changes no type, with arguments or without."""
    return decorated if surely(callable(decorated)) and not args else lambda decorated: decorated


def use_kernelized_func(*args: Any, **options: Any) -> Any:
    """Its argument is a function, but not the one to decorate."""
    return as_it_is


replace_list_option_in_docstrings = use_kernelized_func


def _with_or_without_arguments(decorator: Any) -> Any:
    def decorate(decorated: Any = None, **options: Any) -> Any:
        if decorated is None:
            return lambda decorated: decorator(decorated, **options)
        return decorator(decorated, **options)

    return decorate


def can_return_tuple(forward: Any) -> Any:
    def run(self: Any, *args: Any, return_dict: Any = None, **options: Any) -> Any:
        output = forward(self, *args, **options)
        if return_dict is None:
            return_dict = self.config.return_dict if hasattr(self, "config") else True
        return output if return_dict or isinstance(output, tuple) else output.to_tuple()

    return run


def merge_with_config_defaults(forward: Any) -> Any:
    def run(self: Any, *args: Any, **options: Any) -> Any:
        for name in ("use_cache", "vision_feature_layer", "vision_feature_select_strategy"):
            default = getattr(self.config, name, None)
            if options.get(name) is None and default is not None:
                options[name] = default
        return forward(self, *args, **options)

    return run


@dataclass
class OutputRecorder:
    target_class: Any
    index: int = 0
    layer_name: str | None = None
    class_name: str | None = None
    capture_initial_hidden_state: bool = True

    def _is_for(self, path: str, layer: Any) -> bool:
        is_of_class = (self.target_class is not None and isinstance(layer, self.target_class)) or (
            self.class_name is not None and path.endswith(self.class_name)
        )
        return is_of_class and f".{(self.layer_name or '').strip('.')}." in f"..{path}."


def _record(model: Any, key: str, found: list[Any]) -> list[Any]:
    """Has the model's layers add their outputs to `found`, and gives the hooks' handles."""

    def watch(layer: Any, recorder: OutputRecorder) -> Any:
        def note(layer: Any, args: Any, output: Any) -> None:
            if key == "hidden_states" and not found and recorder.capture_initial_hidden_state:
                found.append(args[0])
            output = output[recorder.index] if isinstance(output, tuple) else output
            if output is not None:
                found.append(output)

        return layer.register_forward_hook(note)

    handles, wanted = [], model._can_record_outputs[key]
    for each in wanted if isinstance(wanted, list) else [wanted]:
        if not isinstance(each, OutputRecorder):
            target, name = (None, each) if isinstance(each, str) else (each, None)
            each = OutputRecorder(target, int("hidden_states" not in key), class_name=name)
        handles += [watch(x, each) for path, x in model.named_modules() if each._is_for(path, x)]
    return handles


@_with_or_without_arguments
def capture_outputs(forward: Any, tie_last_hidden_states: bool = True) -> Any:
    def run(self: Any, *args: Any, **options: Any) -> Any:
        found, handles = {}, []
        for key in self._can_record_outputs or ():
            flag = "output_attentions" if key.endswith("attentions") else "output_" + key
            if options.get(flag, getattr(self.config, flag, False)):
                found[key] = []
                handles += _record(self, key, found[key])
        output = forward(self, *args, **options)
        for handle in handles:
            handle.remove()
        for key, values in found.items():
            # Such a model may gather them by itself.
            if not values and key in output:
                continue
            is_tied = key == "hidden_states" and tie_last_hidden_states
            if is_tied and hasattr(output, "last_hidden_state"):
                values[-1:] = [output.last_hidden_state]
            is_sure = not key.endswith("attentions") or shows_attention(self.config)
            output[key] = tuple(values) if is_sure else some_value()
        return output

    return can_return_tuple(run)


@_with_or_without_arguments
def check_model_inputs(forward: Any, **options: Any) -> Any:
    return merge_with_config_defaults(capture_outputs(forward, **options))


@_with_or_without_arguments
def use_experts_implementation(experts: Any, **options: Any) -> Any:
    """Which expert gets which token depends on values, but together they keep the type."""
    experts.forward = lambda self, hidden_states, *args, **options: hidden_states.clone()
    return experts
