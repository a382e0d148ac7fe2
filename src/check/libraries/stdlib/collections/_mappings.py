"""The kinds of dict."""

from collections.abc import MutableMapping
from typing import Any

OrderedDict = dict


class defaultdict(dict):
    default_factory: Any = None

    def __init__(self, default_factory: Any = None, /, *args: Any, **kwargs: Any) -> None:
        self.default_factory = default_factory
        dict.update(self, *args, **kwargs)

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        self[key] = value = self.default_factory()
        return value

    def copy(self) -> Any:
        return type(self)(self.default_factory, self)


class Counter(dict):
    def __init__(self, items: Any = None, /, **counts: int) -> None:
        self.update(items, **counts)

    def __missing__(self, key: Any) -> int:
        return 0

    def update(self, items: Any = None, /, **counts: int) -> None:
        for each in (() if items is None else items, counts):
            for key in each:
                self[key] += each[key] if isinstance(each, dict) else 1

    def subtract(self, items: Any = None, /, **counts: int) -> None:
        self.update({key: -count for key, count in Counter(items, **counts).items()})

    def most_common(self, n: int | None = None) -> Any:
        return sorted(self.items(), key=lambda entry: -entry[1])[:n]

    def elements(self) -> Any:
        return (key for key, count in self.items() for _ in range(count))

    def total(self) -> int:
        return sum(self.values())

    def copy(self) -> Any:
        return type(self)(self)

    def _combined(self, other: Any, combine: Any) -> Any:
        counts = {key: combine(self[key], other[key]) for key in {**self, **other}}
        return Counter({key: count for key, count in counts.items() if count > 0})

    def __add__(self, other: Any) -> Any:
        return self._combined(other, lambda a, b: a + b)

    def __sub__(self, other: Any) -> Any:
        return self._combined(other, lambda a, b: a - b)

    def __or__(self, other: Any) -> Any:
        return self._combined(other, max)

    def __ior__(self, other: Any) -> Any:
        return dict.__ior__(self, self | other)


class UserDict(MutableMapping):
    def __init__(self, entries: Any = None, /, **more: Any) -> None:
        self.data = {}
        self.update(() if entries is None else entries, **more)

    def __getitem__(self, key: Any) -> Any:
        if type(self).__missing__ is not None and key not in self.data:
            return self.__missing__(key)
        return self.data[key]

    __missing__: Any = None

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[key] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def __iter__(self) -> Any:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def copy(self) -> Any:
        return type(self)(self.data)
