"""`DictConfig`, with its merging and its interpolation."""

from collections.abc import MutableMapping
from typing import Any

from _checker import lost, some_bool, some_value, store_attribute, surely
from _project import flag_default, is_pinned_below

MISSING = "???"
# It ends a circle of interpolations.
_MOST_STEPS = 8


class DictConfig(MutableMapping):
    # It has taken in a command line that is not given.
    _may_hold_more = False
    # A function, so that unknown code that is given a part does not make the whole unknown.
    _get_parent: Any = None

    def __init__(self, content: Any) -> None:
        self._content = {key: wrap(content[key]) for key in content}

    def _read(self, key: Any, steps: int = 0) -> Any:
        return _resolved(self._content[key], self, steps)

    def _lack(self, key: Any, error: type[Exception]) -> Any:
        if self._may_hold_more:
            return lost(some_value(), f"The script's argument `{key}` is not given.")
        if is_pinned_below("omegaconf", "2.1"):
            return None
        raise error(f"the settings have no key {key}")

    def __getitem__(self, key: Any) -> Any:
        return self._lack(key, KeyError) if surely(key not in self._content) else self._read(key)

    def __getattr__(self, key: str) -> Any:
        return self._read(key) if key in self._content else self._lack(key, AttributeError)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._content[key] = wrap(value)

    def __setattr__(self, key: str, value: Any) -> None:
        if surely(key in ("_content", "_may_hold_more", "_get_parent")):
            store_attribute(self, key, value)
        else:
            self[key] = value

    def __delitem__(self, key: Any) -> None:
        del self._content[key]

    def __contains__(self, key: Any) -> bool:
        if key in self._content:
            return not surely(self._content[key] == MISSING)
        return self._may_hold_more and flag_default(key, False)

    def __iter__(self) -> Any:
        return iter(self._content)

    def __len__(self) -> int:
        return len(self._content)

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, (dict, DictConfig)) and some_bool()

    def get(self, key: Any, default_value: Any = None) -> Any:
        if key in self:
            return self._read(key)
        return flag_default(key, default_value) if self._may_hold_more else default_value

    def copy(self) -> Any:
        return wrap(self)

    __copy__ = copy

    def merge_with(self, *others: Any) -> None:
        for other in others:
            self._content = merged(self, wrap(other))._content

    def merge_with_dotlist(self, dotlist: Any) -> None:
        from omegaconf import OmegaConf

        self.merge_with(OmegaConf.from_dotlist(dotlist))


def is_config(value: Any) -> bool:
    return surely(isinstance(value, DictConfig))


def wrap(value: Any) -> Any:
    """A copy, in which each dict is a DictConfig."""
    if is_config(value):
        made = DictConfig(value._content)
        made._may_hold_more, made._get_parent = value._may_hold_more, value._get_parent
        return made
    if surely(isinstance(value, dict)):
        return DictConfig(value)
    return [wrap(each) for each in value] if surely(isinstance(value, (list, tuple))) else value


def unwrap(value: Any, resolves: bool) -> Any:
    if is_config(value):
        read = value._read if resolves else lambda key: value._content[key]
        return {key: unwrap(read(key), resolves) for key in value._content}
    return [unwrap(each, resolves) for each in value] if surely(isinstance(value, list)) else value


def merged(old: Any, new: Any) -> Any:
    """It may change `old`."""
    if not surely(old is old) and not surely(isinstance(new, (int, float, str, list))):
        return old
    if not (is_config(old) and is_config(new)):
        return old if surely(new == MISSING) else new
    for key, value in new._content.items():
        if key not in old._content:
            old._content[key] = value
            continue
        # Merging into "${other}" starts from what that stands for.
        is_link = is_config(value) and _has_interpolation(old._content[key])
        old._content[key] = merged(wrap(old._read(key)) if is_link else old._content[key], value)
    old._may_hold_more = old._may_hold_more or new._may_hold_more
    return old


def select(node: Any, path: str, default: Any, steps: int = 0) -> Any:
    for key in path.replace("[", ".").replace("]", "").split("."):
        if surely(isinstance(node, list) and key.isdigit() and int(key) < len(node)):
            node = node[int(key)]
        elif not surely(node is node):
            return node
        elif is_config(node) and key in node:
            node = node._read(key, steps)
        else:
            return default
    return node


def _has_interpolation(value: Any) -> bool:
    if surely(isinstance(value, list)):
        return any(_has_interpolation(each) for each in value)
    return surely(isinstance(value, str) and "${" in value)


def _look_up(reference: str, owner: DictConfig, steps: int) -> Any:
    unknown = lost(some_value(), "The checker cannot work out `${" + reference + "}`.")
    if not surely(":" not in reference and steps < _MOST_STEPS):
        return unknown
    path = reference.strip().lstrip(".")
    dots = len(reference.strip()) - len(path)
    while dots != 1 and owner._get_parent is not None:
        owner, dots = owner._get_parent(), dots - 1
    return select(owner, path, unknown, steps + 1)


def _resolved(value: Any, owner: DictConfig, steps: int) -> Any:
    if is_config(value):
        value._get_parent = lambda: owner
        value._may_hold_more = value._may_hold_more or owner._may_hold_more
    elif surely(isinstance(value, list)):
        # A list stands as a level of its own between its items and their owner.
        level = _resolved(DictConfig({}), owner, steps)
        items = [_resolved(each, level, steps) for each in value]
        return items if _has_interpolation(value) else value
    elif surely(isinstance(value, str) and (value == MISSING or "\\${" in value)):
        return lost(some_value(), f"The checker cannot work out the setting `{value}`.")
    elif _has_interpolation(value):
        *before, last = value.split("${")
        reference, _, after = last.partition("}")
        found = _look_up(reference, owner, steps)
        if (before == [""] and not after) or not surely(found is found):
            return found
        return _resolved("${".join(before) + str(found) + after, owner, steps)
    return value
