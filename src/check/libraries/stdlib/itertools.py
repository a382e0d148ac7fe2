"""`itertools`, for the checker to run."""

from _checker import is_plain, some_int, surely, unmodelled

# An endless iterator gives this many exact items, and then any number like them.
_MOST_EXACT = 64


def _lazy(function):
    function.__is_lazy__ = True
    return function


@_lazy
def _chain(iterables):
    for iterable in iterables:
        for item in iterable:  # noqa: UP028, since `yield from` takes all the items at once.
            yield item


class chain:
    def __new__(cls, *iterables):
        return _chain(iterables)

    from_iterable = staticmethod(_chain)


def repeat(object, times=None):
    return iter([object] * (some_int() if times is None else times))


def count(start=0, step=1):
    exact = (start + step * index for index in range(_MOST_EXACT))
    return chain(exact, repeat(start + step * some_int()))


def cycle(iterable):
    items = list(iterable)
    if surely(len(items) == 0):
        return iter(items)
    rounds = _MOST_EXACT // len(items) + 1 if is_plain(len(items)) else 0
    return chain(items * rounds, items * some_int())


def islice(iterable, *bounds):
    part = slice(*bounds)
    if not is_plain(part.stop):
        return iter(list(iterable)[part])
    # `zip` stops at the end of the range, before it takes one item too many.
    return iter([item for _, item in zip(range(part.stop), iterable)][part])


def starmap(function, iterable):
    for arguments in iterable:
        yield function(*arguments)


def takewhile(predicate, iterable):
    for item in iterable:
        if not predicate(item):
            return
        yield item


def filterfalse(predicate, iterable):
    return filter(lambda item: not (predicate or bool)(item), iterable)


def compress(data, selectors):
    return (item for item, is_kept in zip(data, selectors) if is_kept)


def accumulate(iterable, func=None, *, initial=None):
    total = initial
    if total is not None:
        yield total
    for item in iterable:
        total = item if total is None else total + item if func is None else func(total, item)
        yield total


def zip_longest(*iterables, fillvalue=None):
    columns = [list(each) for each in iterables]
    longest = max(0, 0, *map(len, columns))
    if not is_plain(longest):
        return unmodelled()
    return zip(*[each + [fillvalue] * (longest - len(each)) for each in columns])


def pairwise(iterable):
    items = list(iterable)
    return zip(items, items[1:])


def batched(iterable, n):
    items = tuple(iterable)
    return (items[start : start + n] for start in range(0, len(items), n))


def tee(iterable, n=2):
    items = list(iterable)
    return tuple(iter(items) for _ in range(n))


def product(*iterables, repeat=1):
    rows = [()]
    for column in [list(each) for each in iterables] * repeat:
        rows = [(*row, item) for row in rows for item in column]
    return iter(rows)


def _selections(items, length, may_follow):
    rows = [()]
    for _ in range(length):
        rows = [(*row, at) for row in rows for at in range(len(items)) if may_follow(row, at)]
    return (tuple(items[at] for at in row) for row in rows)


def combinations(iterable, r):
    return _selections(list(iterable), r, lambda row, at: not row or row[-1] < at)


def permutations(iterable, r=None):
    items = list(iterable)
    return _selections(items, len(items) if r is None else r, lambda row, at: at not in row)
