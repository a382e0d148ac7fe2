"""Python's built-in names, for the checker to run. `_list_pop` is the method `pop` of a list."""

import math
from importlib import __import__

from _checker import refill, some_value, surely, unmodelled
from _dicts import *
from _exceptions import *
from _files import open
from _strings import *


class object: ...


class property:
    def __init__(self, fget=None, fset=None, fdel=None, doc=None):
        self.fget, self.fset = fget, fset

    def setter(self, fset):
        return property(self.fget, fset)

    def deleter(self, fdel):
        return self

    def __get__(self, instance, owner):
        return self if instance is None else self.fget(instance)

    def __set__(self, instance, value):
        if self.fset is None:
            raise AttributeError("the property has no setter")
        self.fset(instance, value)


class staticmethod:
    def __init__(self, function):
        self.__func__ = function

    def __get__(self, instance, owner):
        return self.__func__

    def __call__(self, /, *args, **kwargs):
        return self.__func__(*args, **kwargs)


class classmethod(staticmethod):
    def __get__(self, instance, owner):
        return lambda *args, **kwargs: self.__func__(owner, *args, **kwargs)


def enumerate(iterable, start=0):
    for item in iterable:
        yield start, item
        start += 1


def map(function, *iterables):
    for items in zip(*iterables):
        yield function(*items)


def filter(function, iterable):
    for item in iterable:
        if (function or bool)(item):
            yield item


def _zip_lazily(*iterables):
    others = [iter(each) for each in iterables[1:]]
    for item in iterables[0]:
        try:
            row = (item, *[next(each) for each in others])
        except StopIteration:
            return
        yield row


class _Coroutine:
    """What an `async def` gives. Its body has run already."""

    def __init__(self, result):
        self.__awaited__ = result

    def __getattr__(self, name):
        return lambda *args: unmodelled()


class _Names(some_value()):
    """What `dir` gives. Our models list too few names for more than a test of one."""

    def __init__(self, owner):
        self._owner = owner

    def __contains__(self, name):
        return hasattr(self._owner, name)


def dir(*owners):
    return _Names(*owners) if owners else unmodelled()


frozenset = set


def exit(code=None):
    raise SystemExit(code)


quit = exit


def any(iterable):
    for item in iterable:
        if item:
            return True
    return False


def all(iterable):
    return not any(not item for item in iterable)


def sum(iterable, start=0):
    for item in iterable:
        start = start + item
    return start


def _extreme(is_better, values, key, default):
    values = list(values[0] if len(values) == 1 else values)
    if len(values) == 0:
        return default
    best = values[0]
    for value in values:
        best = value if is_better(key(value), key(best)) else best
    return best


def min(*values, key=None, default=None):
    return _extreme(lambda a, b: a < b, values, key or (lambda x: x), default)


def max(*values, key=None, default=None):
    return _extreme(lambda a, b: a > b, values, key or (lambda x: x), default)


def sorted(iterable, key=None, reverse=False):
    key = key or (lambda x: x)
    result = []
    for item in iterable:
        comes_first = (key(x) >= key(item) if reverse else key(x) <= key(item) for x in result)
        result.insert(sum(comes_first), item)
    return result


def abs(x):
    if isinstance(x, (int, float)):
        return -x if x < 0 else x
    return x.__abs__()


def round(x, ndigits=None):
    if ndigits is not None:
        return x if isinstance(x, int) else round(x * 10**ndigits) / 10**ndigits
    nearest = int((float(x) + 0.5) // 1)
    return nearest - 1 if nearest - float(x) == 0.5 and nearest % 2 == 1 else nearest


def divmod(a, b):
    return a // b, a % b


def pow(base, exp, mod=None):
    return base**exp if mod is None else base**exp % mod


def _list_extend(self, items):
    for item in list(items):
        self.append(item)


def _list_pop(self, index=-1):
    item = self[index]
    del self[index]
    return item


def _list_index(self, value):
    for index, item in enumerate(self):
        if item == value:
            return index
    raise ValueError("the value is not in the list")


def _list_count(self, value):
    return sum(item == value for item in self)


def _list_remove(self, value):
    del self[self.index(value)]


def _list_reverse(self):
    refill(self, list(reversed(self)))


def _list_sort(self, key=None, reverse=False):
    refill(self, sorted(self, key, reverse))


_tuple_index = _list_index
_tuple_count = _list_count


def _set_add(self, item):
    refill(self, {*self, item})


def _set_update(self, items):
    refill(self, {*self, *items})


def _set_union(self, items):
    return {*self, *items}


def _set_difference(self, items):
    return {each for each in self if each not in items}


def _set_intersection(self, items):
    return {each for each in self if each in items}


def _set_isdisjoint(self, items):
    return not any(each in self for each in items)


def _set_issubset(self, items):
    return all(each in items for each in self)


def _set_issuperset(self, items):
    return all(each in self for each in items)


def _set_discard(self, item):
    refill(self, {each for each in self if each != item})


def _set_remove(self, item):
    if surely(item not in self):
        raise KeyError(item)
    self.discard(item)


def _comes_before(a, b):
    """`a < b`, for two lists or two tuples."""
    for x, y in zip(a, b):
        if x != y:
            return x < y
    return len(a) < len(b)


def _tuple_numel(self):
    """A torch.Size is a tuple."""
    return math.prod(self)
