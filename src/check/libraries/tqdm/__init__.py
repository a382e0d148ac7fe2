"""Progress bars, which pass on what they are given."""

import tqdm as _module
from _checker import nothing, some_int, some_value, surely

auto = notebook = autonotebook = std = _module


class tqdm:
    def __init__(self, iterable=None, desc=None, total=None, *args, **options):
        self.iterable, self.desc, self._given_total = iterable, desc, total
        self.n = some_int()

    def __iter__(self):
        # As an iterator, a long range would lose its length.
        return self.iterable if surely(isinstance(self.iterable, range)) else iter(self.iterable)

    def __len__(self):
        items = self.iterable
        is_listed = isinstance(items, (str, tuple, list, range, set, dict))
        if is_listed or not (items is None or surely(hasattr(items, "__next__"))):
            return len(items)
        return some_int() if self._given_total is None else self._given_total

    def __bool__(self):
        return self.total > 0

    @property
    def total(self):
        return len(self) if self._given_total is None else self._given_total

    @total.setter
    def total(self, total):
        self._given_total = total

    def __enter__(self):
        return self

    clear = close = refresh = reset = write = nothing
    set_description = set_description_str = set_postfix = set_postfix_str = nothing

    def update(self, n=1):
        return some_value()

    def __getattr__(self, name):
        return some_value()


tqdm_notebook = tqdm


def trange(*bounds, **options):
    return tqdm(range(*bounds), **options)
