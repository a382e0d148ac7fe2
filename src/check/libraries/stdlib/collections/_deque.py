"""`deque`, over a list."""

from collections.abc import MutableSequence
from typing import Any

from _checker import refill


class deque(MutableSequence):
    def __init__(self, iterable: Any = (), maxlen: int | None = None) -> None:
        self.__entries__, self.maxlen = [], maxlen
        self.extend(iterable)

    def _trim(self, end: int) -> None:
        # A list of unknown length holds only samples, which stay true of what is left.
        if self.maxlen is not None and len(self.__entries__) > self.maxlen:
            self._take(end)

    def _take(self, index: int) -> Any:
        items = self.__entries__
        item = items[index]
        refill(items, items[1:] if index == 0 else items[:-1])
        return item

    def append(self, value: Any) -> None:
        self.__entries__.append(value)
        self._trim(0)

    def appendleft(self, value: Any) -> None:
        self.__entries__.insert(0, value)
        self._trim(-1)

    def extendleft(self, values: Any) -> None:
        for value in list(values):
            self.appendleft(value)

    def pop(self, index: int = -1) -> Any:
        return self._take(index)

    def popleft(self) -> Any:
        return self._take(0)

    def rotate(self, n: int = 1) -> None:
        cut = -n % max(len(self.__entries__), 1)
        self.__entries__ = self.__entries__[cut:] + self.__entries__[:cut]

    def insert(self, index: int, value: Any) -> None:
        self.__entries__.insert(index, value)

    def clear(self) -> None:
        self.__entries__ = []

    def copy(self) -> Any:
        return deque(self.__entries__, self.maxlen)

    __copy__ = copy

    def __getitem__(self, index: Any) -> Any:
        return self.__entries__[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self.__entries__[index] = value

    def __delitem__(self, index: Any) -> None:
        del self.__entries__[index]

    def __iter__(self) -> Any:
        return iter(self.__entries__)

    def __len__(self) -> int:
        return len(self.__entries__)
