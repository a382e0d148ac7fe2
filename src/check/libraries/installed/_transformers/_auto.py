"""The Auto classes, over the installed package's own tables of names."""

from typing import Any

import transformers as unseen
from _checker import surely, unmodelled
from _project import import_module
from transformers._configs import PretrainedConfig as UnseenConfig
from transformers._hub import settings_in
from transformers._options import brings_own_code

from _transformers._loading import build, load


def _member(model_type: str, name: str) -> Any:
    tables = import_module("transformers.models.auto.configuration_auto")
    module = import_module("transformers.models." + tables.model_type_to_module_name(model_type))
    found = getattr(module, name, None)
    return getattr(import_module("transformers"), name) if found is None else found


class _LazyAutoMapping:
    def __init__(self, config_names: Any, model_names: Any) -> None:
        self.names, self.registered = model_names, {}

    def class_for(self, config: Any) -> Any:
        if type(config) in self.registered:
            return self.registered[type(config)]
        names = self.names[config.model_type]
        if not isinstance(names, str):
            names = next((x for x in config.architectures or () if x in names), names[0])
        return _member(config.model_type, names)


class AutoConfig:
    _registered: dict[str, Any] = {}

    @classmethod
    def register(cls, model_type: str, config: Any, exist_ok: bool = False) -> None:
        cls._registered[model_type] = config

    @classmethod
    def _class_for(cls, model_type: str) -> Any:
        if model_type in cls._registered:
            return cls._registered[model_type]
        tables = import_module("transformers.models.auto.configuration_auto")
        return _member(model_type, tables.CONFIG_MAPPING_NAMES[model_type])

    @classmethod
    def for_model(cls, model_type: str, *args: Any, **settings: Any) -> Any:
        return cls._class_for(model_type)(*args, **settings)

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, **options: Any) -> Any:
        settings = settings_in(pretrained_model_name_or_path, "config.json", options)
        if settings is None:
            return unseen.AutoConfig.from_pretrained(pretrained_model_name_or_path, **options)
        if brings_own_code(settings, options):
            return unmodelled()
        maker = cls._class_for(settings["model_type"])
        return maker.from_pretrained(pretrained_model_name_or_path, **options)


class _BaseAutoModelClass:
    _model_mapping: Any = None

    @classmethod
    def register(cls, config_class: Any, model_class: Any, exist_ok: bool = False) -> None:
        cls._model_mapping.registered[config_class] = model_class

    @classmethod
    def _class_for(cls, config: Any) -> tuple[Any, Any]:
        model_class = cls._model_mapping.class_for(config)
        is_for_text = model_class.config_class is config.sub_configs.get("text_config", cls)
        return model_class, config.get_text_config() if is_for_text else config

    @classmethod
    def from_config(cls, config: Any, **options: Any) -> Any:
        if surely(isinstance(config, UnseenConfig)):
            return getattr(unseen, cls.__name__).from_config(config, **options)
        options.pop("trust_remote_code", None)
        return build(*cls._class_for(config), **options)

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **options: Any) -> Any:
        return load(cls, AutoConfig, pretrained_model_name_or_path, args, options)
