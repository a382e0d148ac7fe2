"""The bases of `PreTrainedConfig`, which otherwise runs as it is."""

from typing import Any

import transformers as unseen
from _checker import attributes_of, nothing
from transformers._hub import save_pretrained, settings_in
from transformers._options import own_options


def _from_pretrained(cls: Any, pretrained_model_name_or_path: Any, **options: Any) -> Any:
    settings = settings_in(pretrained_model_name_or_path, "config.json", options)
    if settings is None:
        return unseen.AutoConfig.from_pretrained(pretrained_model_name_or_path, **options)
    # The config of one part of a model lies within the whole model's.
    parts = [each for each in settings.values() if isinstance(each, dict)]
    if settings.get("model_type") != cls.model_type:
        settings = next((x for x in parts if x.get("model_type") == cls.model_type), settings)
    return cls.from_dict(settings, **own_options(options))


class PushToHubMixin:
    push_to_hub = staticmethod(nothing)

    def __init_subclass__(cls, **options: Any) -> None:
        """It replaces the two methods of a config that use the disk."""
        if "get_config_dict" in attributes_of(cls) and "save_pretrained" in attributes_of(cls):
            cls.from_pretrained = classmethod(_from_pretrained)  # pyrefly: ignore
            cls.save_pretrained = save_pretrained  # pyrefly: ignore


class HeterogeneousConfigMixin:
    """For a config whose layers are all alike. The real one makes every attribute slow to read."""

    is_heterogeneous = False
    _update_heterogeneous_to_dict_output = staticmethod(nothing)

    @property
    def per_layer_config(self) -> Any:
        return _SameForEachLayer(self)

    def _iter_config_keys_with_heterogeneous_adjustment(self, keys: Any) -> Any:
        return list(keys)

    def _getattr_without_heterogeneous_validation(self, *name_and_default: Any) -> Any:
        return getattr(self, *name_and_default)

    def _hasattr_without_heterogeneous_validation(self, name: str) -> bool:
        return hasattr(self, name)


class _SameForEachLayer:
    def __init__(self, config: Any) -> None:
        self._config = config

    def __getitem__(self, layer: Any) -> Any:
        return self._config

    def __iter__(self) -> Any:
        return iter([self._config] * self._config.num_hidden_layers)
