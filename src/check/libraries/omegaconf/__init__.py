"""OmegaConf, for the checker to run. A `ListConfig` is modelled as a plain list."""

import sys
from typing import Any

import _disk
from _checker import nothing, some_bool, some_text, surely, unmodelled
from _command_line import PartialArguments, known_words
from _settings import parse

from omegaconf._nodes import MISSING, DictConfig, is_config, merged, select, unwrap, wrap


class _MayBeList:
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, list) and some_bool()


class ListConfig(metaclass=_MayBeList):  # pyrefly: ignore[invalid-inheritance]
    def __new__(cls, content: Any) -> Any:
        return wrap(content)


def _nested(key: str, value: Any) -> Any:
    for name in reversed(key.split(".")):
        value = {name: value}
    return DictConfig(value)


class OmegaConf:
    @staticmethod
    def create(obj: Any = "") -> Any:
        if surely(isinstance(obj, str)):
            obj = parse("omegaconf", obj)
            obj = {} if surely(obj is None) else obj
        return wrap(obj) if surely(isinstance(obj, (dict, list, tuple, DictConfig))) else _blur(obj)

    @staticmethod
    def load(file_: Any) -> Any:
        settings = parse("omegaconf", file_ if surely(hasattr(file_, "read")) else open(file_))
        return wrap({} if surely(settings is None) else settings)

    @staticmethod
    def save(config: Any, f: Any, resolve: bool = False) -> None:
        _disk.change(f)

    @staticmethod
    def merge(first: Any, *others: Any) -> Any:
        result = OmegaConf.create(first)
        for other in others:
            result = merged(result, OmegaConf.create(other))
        return result

    unsafe_merge = merge

    @staticmethod
    def from_dotlist(dotlist: Any) -> Any:
        config = DictConfig({})
        words = known_words(dotlist)
        # An empty list is what is left of a command line that is not given.
        config._may_hold_more = surely(not words or isinstance(dotlist, PartialArguments))
        for word in words:
            key, _, text = word.partition("=")
            if not surely("[" not in key):
                return unmodelled()
            config = merged(config, _nested(key, parse("omegaconf", text)))
        return config

    @staticmethod
    def from_cli(args_list: Any = None) -> Any:
        return OmegaConf.from_dotlist(sys.argv[1:] if args_list is None else args_list)

    @staticmethod
    def to_container(cfg: Any, *, resolve: bool = False, **options: Any) -> Any:
        return unwrap(cfg, resolve)

    @staticmethod
    def to_object(cfg: Any) -> Any:
        return unwrap(cfg, True)

    @staticmethod
    def resolve(cfg: Any) -> None:
        if is_config(cfg):
            cfg._content = wrap(unwrap(cfg, True))._content

    @staticmethod
    def select(cfg: Any, key: str, *, default: Any = None) -> Any:
        return select(cfg, key, default)

    @staticmethod
    def update(cfg: Any, key: str, value: Any = None, *, merge: bool = True, **_: Any) -> None:
        if surely(merge and "[" not in key) and is_config(cfg):
            cfg.merge_with(_nested(key, value))
        else:
            unmodelled(cfg)

    @staticmethod
    def is_dict(obj: Any) -> bool:
        return isinstance(obj, DictConfig)

    @staticmethod
    def is_list(obj: Any) -> bool:
        return isinstance(obj, ListConfig)

    @staticmethod
    def is_config(obj: Any) -> bool:
        return isinstance(obj, (DictConfig, ListConfig))

    @staticmethod
    def to_yaml(cfg: Any, **options: Any) -> str:
        return some_text()

    # These leave the values of the settings as they are.
    set_struct = set_readonly = register_new_resolver = register_resolver = nothing
    is_missing = is_interpolation = is_struct = is_readonly = has_resolver = staticmethod(
        lambda *args: some_bool()
    )


def _blur(obj: Any) -> Any:
    """Such as a dataclass, whose types would convert what is merged into it."""
    return unmodelled() if surely(obj is obj) else obj
