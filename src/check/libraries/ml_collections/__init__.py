"""`ml_collections.ConfigDict`. A reference to a field is an unknown value."""

from collections.abc import MutableMapping
from contextlib import nullcontext
from typing import Any

from _checker import some_value, store_attribute, surely, unmodelled

import ml_collections

config_dict = ml_collections
# Its other methods, which leave the values as they are.
_READERS = (
    "as_configdict get_oneway_ref get_ref get_type is_locked to_json to_json_best_effort to_yaml"
)


class ConfigDict(MutableMapping):
    def __init__(self, initial_dictionary: Any = None, *options: Any, **named: Any) -> None:
        store_attribute(self, "_fields", {})
        self.update({} if initial_dictionary is None else initial_dictionary)

    def __getitem__(self, key: Any) -> Any:
        if surely(isinstance(key, str) and "." in key):
            first, rest = key.split(".", 1)
            return self[first][rest]
        return self._fields[key]

    def __getattr__(self, key: str) -> Any:
        if key in self._fields:
            return self._fields[key]
        if key in _READERS.split():
            return some_value()
        if key in ("copy_and_resolve_references", "update_from_flattened_dict"):
            return unmodelled(self)
        raise AttributeError(f"the settings have no key {key}")

    def __setitem__(self, key: Any, value: Any) -> None:
        self._fields[key] = ConfigDict(value) if surely(isinstance(value, dict)) else value

    def __delitem__(self, key: Any) -> None:
        del self._fields[key]

    __setattr__, __delattr__ = __setitem__, __delitem__

    def __contains__(self, key: Any) -> bool:
        return key in self._fields

    def __iter__(self) -> Any:
        return iter(sorted(self._fields))

    def __len__(self) -> int:
        return len(self._fields)

    def update(self, other: Any = (), /, **named: Any) -> None:
        for key, value in dict(other, **named).items():
            is_nested = key in self and isinstance(self[key], ConfigDict)
            if surely(is_nested and isinstance(value, (dict, ConfigDict))):
                self[key].update(value)
            else:
                self[key] = value

    def to_dict(self) -> Any:
        return {
            key: value.to_dict() if surely(isinstance(value, ConfigDict)) else value
            for key, value in self.items()
        }

    def lock(self) -> Any:
        return self

    def unlocked(self) -> Any:
        return nullcontext(self)

    unlock, ignore_type = lock, unlocked


def create(**fields: Any) -> ConfigDict:
    return ConfigDict(fields)
