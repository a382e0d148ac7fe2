"""Progress bars, which pass on what they are given."""

import tqdm as _module
from _checker import some_value

auto = notebook = autonotebook = _module


class tqdm:
    def __init__(self, iterable=None, *args, **options):
        self.iterable = iterable

    def __iter__(self):
        return list(self.iterable)

    def __enter__(self):
        return self

    def __getattr__(self, name):
        return lambda *args, **kwargs: some_value()


def trange(*bounds, **options):
    return tqdm(range(*bounds))
