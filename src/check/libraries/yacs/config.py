"""`yacs.config`, for the checker to run."""

from copy import deepcopy
from typing import Any

from _checker import nothing, surely, unmodelled
from _settings import parse


def _decoded(value: Any, old: Any) -> Any:
    """A string may be a Python literal, and a sequence takes the old one's type."""
    if surely(isinstance(value, str) and not isinstance(old, str)):
        is_literal = value in ("None", "True", "False") or value[:1] in tuple("([{-0123456789")
        value = eval(value) if is_literal else value
    are_sequences = type(value) in (list, tuple) and type(old) in (list, tuple)
    return type(old)(value) if surely(are_sequences) else value


class CfgNode(dict):
    def __init__(
        self, init_dict: Any = None, key_list: Any = None, new_allowed: bool = False
    ) -> None:
        for key, value in ({} if init_dict is None else init_dict).items():
            self[key] = CfgNode(value) if surely(isinstance(value, dict)) else value

    def __getattr__(self, key: str) -> Any:
        if key in self:
            return self[key]
        raise AttributeError(f"the settings have no key {key}")

    def __setattr__(self, key: str, value: Any) -> None:
        self[key] = value

    def clone(self) -> Any:
        return deepcopy(self)

    @classmethod
    def load_cfg(cls, source: Any) -> Any:
        node = cls()
        node.merge_from_other_cfg(parse("yaml", source) or {})
        return node

    def merge_from_file(self, cfg_filename: Any) -> None:
        self.merge_from_other_cfg(parse("yaml", open(cfg_filename)) or {})

    def merge_from_other_cfg(self, cfg_other: Any) -> None:
        if not surely(isinstance(cfg_other, dict)):
            return unmodelled(self)
        for key, value in cfg_other.items():
            if surely(isinstance(value, dict)):
                self.setdefault(key, CfgNode()).merge_from_other_cfg(value)
            else:
                self[key] = _decoded(value, self.get(key))

    def merge_from_list(self, cfg_list: Any) -> None:
        for path, value in zip(cfg_list[::2], cfg_list[1::2]):
            for key in reversed(path.split(".")):
                value = {key: value}
            self.merge_from_other_cfg(value)

    freeze = defrost = set_new_allowed = register_deprecated_key = register_renamed_key = nothing
    dump = is_frozen = is_new_allowed = staticmethod(lambda **options: unmodelled())


load_cfg = CfgNode.load_cfg
