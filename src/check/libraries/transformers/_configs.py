"""A model's sizes: given, read from its config.json, or else variables."""

from typing import Any

import _data
import _disk
from _checker import some_value, store_attribute, surely
from _tensors import variable

from transformers._hub import save_pretrained, settings_in
from transformers._recorded import CHECKPOINTS, FAMILIES

_ALIASES = {
    "dim": "hidden_size",
    "n_embd": "hidden_size",
    "d_model": "hidden_size",
    "n_positions": "max_position_embeddings",
    "n_layer": "num_hidden_layers",
    "n_layers": "num_hidden_layers",
}
_SIZES = ("hidden_size", "num_hidden_layers", "vocab_size", "num_labels", "max_position_embeddings")


def model_type_in(class_name: str) -> str | None:
    """ "bert" for "BertForMaskedLM". None for a family that is not recorded."""
    for ending in ("For", "LMHead", "PreTrained", "Model", "Config", "Tokenizer"):
        class_name = class_name.split(ending)[0]
    return next((kind for kind, row in FAMILIES.items() if row[0] == class_name), None)


def settings_of(model: Any, options: Any) -> dict[str, Any] | None:
    settings, name = settings_in(model, "config.json", options), _disk.text_of_path(model)
    if settings is not None or not surely(name in CHECKPOINTS):
        return settings
    return dict(zip(("model_type", "architectures", *_SIZES), CHECKPOINTS[name]))


class PretrainedConfig:
    model_type: Any = None
    save_pretrained = save_pretrained

    def __init__(self, **settings: Any) -> None:
        self.model_type = settings.get("model_type", self.model_type)
        is_known = surely(self.model_type in FAMILIES) and not settings.get("_is_absent")
        sizes = FAMILIES[str(self.model_type)][2:] if is_known else [variable(x) for x in _SIZES]
        self.output_hidden_states = self.output_attentions = False
        self.return_dict = None
        self.update({**dict(zip(_SIZES, sizes)), **settings})

    def update(self, settings: dict[str, Any]) -> None:
        for name, value in settings.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        store_attribute(self, _ALIASES.get(name, name), value)
        if name == "id2label" and value is not None:
            self.num_labels = len(value)

    def __getattr__(self, name: str) -> Any:
        return getattr(self, _ALIASES[name]) if name in _ALIASES else some_value()

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, **options: Any) -> Any:
        settings = settings_of(pretrained_model_name_or_path, options)
        if settings is None:
            problem = "has no config.json at hand, so its sizes are variables"
            _data.tell(_data.gap_in(pretrained_model_name_or_path, problem, "model"))
        config = cls(**({"_is_absent": True} if settings is None else settings))
        config._stored_labels = config.num_labels
        config.update(options)
        return config


def config_class(name: str) -> Any:
    kind = model_type_in(name)
    if not name.endswith("Config") or (kind is None and name != "AutoConfig"):
        return None

    class Config(PretrainedConfig):
        model_type = kind

    return Config
