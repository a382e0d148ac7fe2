"""`itertools`, for the checker to run."""

from _checker import some_int


class chain:
    def __new__(cls, *iterables):
        return cls.from_iterable(iterables)

    @staticmethod
    def from_iterable(iterables):
        return (item for iterable in iterables for item in iterable)


def repeat(object, times=None):
    return iter([object] * (some_int() if times is None else times))


def count(start=0, step=1):
    return repeat(start + step * some_int())


def product(*iterables, repeat=1):
    rows = [()]
    for column in [list(each) for each in iterables] * repeat:
        rows = [(*row, item) for row in rows for item in column]
    return iter(rows)


def islice(iterable, *bounds):
    return iter(list(iterable)[slice(*bounds)])


def pairwise(iterable):
    items = list(iterable)
    return zip(items, items[1:])
