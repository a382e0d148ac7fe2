"""In an installed `timm`, each name here replaces the package's own, wherever that lies.

The real registry is filled by importing every model's file. Ours finds one model when it is asked.
"""

from typing import Any

from _checker import nothing as _nothing
from _checker import surely as _surely
from _project import import_module as _import_module
from transformers._hub import find as _find

_registered: dict[str, Any] = {}


def register_model(function: Any) -> Any:
    module = _import_module(function.__module__)
    if not function.__module__.startswith("timm."):
        _registered[function.__name__] = function
    elif _surely(hasattr(module, "__all__")):
        module.__all__.append(function.__name__)
    return function


def register_model_deprecations(module_name: str, new_names: dict[str, Any]) -> None:
    def renamed(new_name: Any) -> Any:
        name, _, tag = new_name.partition(".")
        return lambda pretrained_cfg=None, **options: model_entrypoint(name)(
            pretrained_cfg=pretrained_cfg or tag or None, **options
        )

    module = _import_module(module_name)
    for old_name, new_name in new_names.items():
        setattr(module, old_name, renamed(new_name or old_name))
        module.__all__.append(old_name)


def model_entrypoint(model_name: str, module_filter: Any = None) -> Any:
    name = model_name.split(".")[0]
    return (
        _registered[name] if name in _registered else getattr(_import_module("timm.models"), name)
    )


def is_model(model_name: str) -> bool:
    return callable(model_entrypoint(model_name))


def generate_default_cfgs(by_name_and_tag: Any) -> Any:
    return by_name_and_tag


def _has_weights(settings: Any) -> bool:
    return bool(settings.get("url") or settings.get("hf_hub_id") or settings.get("file"))


def get_pretrained_cfg(model_name: str, allow_unregistered: bool = True) -> Any:
    name, _, tag = model_name.partition(".")
    table = getattr(_import_module(model_entrypoint(name).__module__), "default_cfgs", {})
    own = {key: table[key] for key in table if key.split(".")[0] == name}
    if not own:
        return None
    if tag:
        key = next(each for each in own if each.strip("*") == model_name)
    else:
        published = [each for each in own if _has_weights(own[each])]
        preferred = [each for each in own if "*" in each or (each == name and each in published)]
        key = (preferred or published or list(own))[0]
    return _import_module("timm.models._pretrained").PretrainedCfg(**own[key], architecture=name)


def download_from_hf(model_id: str, filename: str, cache_dir: Any = None) -> str:
    name, _, revision = model_id.partition("@")
    path = _find(name, filename, {"cache_dir": cache_dir, "revision": revision})
    if path is None:
        raise OSError(f"{name} has no {filename} at hand")
    return path


def has_hf_hub(necessary: bool = False) -> bool:
    return True


def _in_place(tensor: Any, *args: Any, **options: Any) -> Any:
    return tensor


trunc_normal_ = trunc_normal_tf_ = variance_scaling_ = lecun_normal_ = _in_place
load_pretrained = _nothing


class _Amended:
    """A standard module, with some members replaced."""

    def __init__(self, module_name: str, **members: Any) -> None:
        self._module = _import_module(module_name)
        vars(self).update(members)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)


def _split(pattern: str, text: str) -> Any:
    """The one use of `re` that building a model needs: parting "k3" into "k" and "3"."""
    if pattern != r"(\d.*)":
        return _import_module("re").split(pattern, text)
    places = [at for at, each in enumerate(text) if each in "0123456789"]
    return [text[: places[0]], text[places[0] :], ""] if places else [text]


re = _Amended("re", split=_split)
# Its switches, such as TIMM_USE_NAFLEXVIT, are taken to be unset.
os = _Amended("os", environ={})
