"""The classes of models, and how they are built."""

from typing import Any

from _checker import parameter_names, some_value
from torch import nn

from transformers._checks import check_labels
from transformers._configs import PretrainedConfig, config_class, model_type_in
from transformers._generation import GenerationMixin
from transformers._hub import save_pretrained
from transformers._options import own_options
from transformers._unseen import Unseen


def from_pretrained(
    cls: Any, pretrained_model_name_or_path: Any, *args: Any, **options: Any
) -> Any:
    config = options.pop("config", None)
    if config is None:
        maker = (
            config_class(getattr(cls, "_class_name", "").split("For")[0] + "Config")
            or PretrainedConfig
        )
        config = maker.from_pretrained(pretrained_model_name_or_path, **options)
    # The model gets the keywords that are not the config's.
    names = parameter_names(cls.__init__)
    rest = {
        key: each
        for key, each in own_options(options).items()
        if key != "num_labels" and (key in names or "**" in names)
    }
    model = cls(config, *args, **rest).eval()
    if isinstance(model, Unseen):
        model._choose_dtype(options)
        if not options.get("ignore_mismatched_sizes"):
            check_labels(cls._class_name, config)
    return model


class PreTrainedModel(GenerationMixin, nn.Module):
    _class_name = "AutoModel"
    save_pretrained = save_pretrained

    def __init__(self, config: Any, *args: Any, **options: Any) -> None:
        self.config = config

    def post_init(self) -> None: ...

    init_weights = post_init

    def __getattr__(self, name: str) -> Any:
        return some_value()

    @classmethod
    def from_config(cls, config: Any, **options: Any) -> Any:
        model = cls(config)
        model._choose_dtype(options)
        return model

    from_pretrained = classmethod(from_pretrained)


def model_class(name: str) -> Any:
    is_base = name.endswith("PreTrainedModel")
    is_bare = name == "AutoModel" or (name.endswith("Model") and model_type_in(name) is not None)
    if name.startswith(("TF", "Flax")) or not (
        is_base or is_bare or "For" in name or "Head" in name
    ):
        return None

    bases = (PreTrainedModel,) if is_base else (Unseen, PreTrainedModel)

    class Pretrained(*bases):  # pyrefly: ignore[invalid-inheritance]
        _class_name = name

    return Pretrained
