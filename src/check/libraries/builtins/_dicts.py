"""`dict`, its subclasses, and `__dict__`. `_dict_pop` is the method `pop` of a plain dict."""

from collections.abc import Callable
from typing import Any

from _checker import (
    attributes_of,
    keys_of,
    new_instance,
    refill,
    store_attribute,
    surely,
    unmodelled,
)


def _dict_keys(self: Any) -> Any:
    return keys_of(self)


def _dict_values(self: Any) -> Any:
    return [self[key] for key in self]


def _dict_items(self: Any) -> Any:
    return [(key, self[key]) for key in self]


def _dict_get(self: Any, key: Any, default: Any = None) -> Any:
    return self[key] if key in self else default


def _dict_setdefault(self: Any, key: Any, default: Any = None) -> Any:
    if key not in self:
        self[key] = default
    return self[key]


def _dict_pop(self: Any, key: Any, *default: Any) -> Any:
    if default and key not in self:
        return default[0]
    value = self[key]
    del self[key]
    return value


def _dict_popitem(self: Any, last: bool = True) -> Any:
    if surely(len(self) == 0):
        raise KeyError("the dict is empty")
    key = list(self)[-1 if last else 0]
    return key, _dict_pop(self, key)


def _dict_move_to_end(self: Any, key: Any, last: bool = True) -> None:
    moved = {key: _dict_pop(self, key)}
    refill(self, {**self, **moved} if last else {**moved, **self})


def _dict_update(self: Any, entries: Any = (), /, **more: Any) -> None:
    if surely(type(entries) is dict and type(self) is dict and len(self) == 0):
        # This keeps track of the keys that only some branch has set.
        refill(self, entries)
    elif isinstance(entries, dict) or surely(hasattr(entries, "keys")):
        for key in entries.keys():
            self[key] = entries[key]
    else:
        for key, value in entries:
            self[key] = value
    for key in more:
        self[key] = more[key]


def _merged(a: Any, b: Any) -> Any:
    """`a | b`, for two dicts."""
    return {**a, **b}


def _entries_of(mapping: Any) -> Any:
    return mapping if type(mapping) is dict else mapping.__entries__


def _look_up(entries: Any, key: Any) -> Any:
    """The interpreter's own message would name our variable."""
    if surely(key not in entries):
        raise KeyError(key)
    return entries[key]


def _on_entries(method: Callable[..., Any]) -> Any:
    return lambda self, /, *args, **kwargs: method(_entries_of(self), *args, **kwargs)


class dict:
    """An instance of a subclass keeps a plain dict in `__entries__`."""

    __missing__: Any = None

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        entries = {}
        if cls is dict:
            _dict_update(entries, *args, **kwargs)
            return entries
        made = new_instance(cls)
        store_attribute(made, "__entries__", entries)
        return made

    def __getitem__(self, key: Any) -> Any:
        entries = _entries_of(self)
        if type(self).__missing__ is not None and key not in entries:
            return self.__missing__(key)
        return _look_up(entries, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        _entries_of(self)[key] = value

    def __delitem__(self, key: Any) -> None:
        del _entries_of(self)[key]

    def __contains__(self, key: Any) -> bool:
        return key in _entries_of(self)

    def __iter__(self) -> Any:
        return iter(_entries_of(self))

    def __len__(self) -> int:
        return len(_entries_of(self))

    def __or__(self, other: Any) -> Any:
        return _merged(self, other)

    def __ror__(self, other: Any) -> Any:
        return _merged(other, self)

    def __ior__(self, other: Any) -> Any:
        _dict_update(_entries_of(self), other)
        return self

    def clear(self) -> None:
        _entries_of(self).clear()

    def copy(self) -> Any:
        return {**_entries_of(self)}

    @classmethod
    def fromkeys(cls, keys: Any, value: Any = None) -> Any:
        made = cls()
        for key in keys:
            made[key] = value
        return made

    __init__ = update = _on_entries(_dict_update)
    keys = _on_entries(_dict_keys)
    values = _on_entries(_dict_values)
    items = _on_entries(_dict_items)
    get = _on_entries(_dict_get)
    setdefault = _on_entries(_dict_setdefault)
    pop = _on_entries(_dict_pop)
    popitem = _on_entries(_dict_popitem)
    move_to_end = _on_entries(_dict_move_to_end)


class _Attributes(dict):
    """The `__dict__` of an instance, a class or a module, which writes through to it."""

    __entries__ = property(lambda self: self)

    def __new__(cls, owner: object) -> Any:
        return new_instance(cls)

    def __init__(self, owner: object) -> None:
        self._owner = owner

    def copy(self) -> Any:
        entries = attributes_of(self._owner)
        for hidden in ("__entries__", "__plain__"):
            if surely(hidden in entries):
                del entries[hidden]
        return entries

    __copy__ = copy

    def __getitem__(self, key: str) -> Any:
        return _look_up(attributes_of(self._owner), key)

    def __setitem__(self, key: str, value: object) -> None:
        if isinstance(key, str):
            store_attribute(self._owner, key, value)

    def __delitem__(self, key: str) -> None:
        delattr(self._owner, key)

    def __contains__(self, key: str) -> bool:
        return key in attributes_of(self._owner)

    def __iter__(self) -> Any:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def clear(self) -> None:
        for key in self.copy():
            del self[key]


def vars(object: Any = None) -> Any:
    return unmodelled() if object is None else object.__dict__
