"""Rules that the libraries' Python has in common."""

from _checker import is_plain, some_int, surely
from _tensors import axis_of, differ, dims, make, mismatch, narrowed, size, sizes_of


def order_after_move(x, source, destination):
    sources = [axis_of(x, each) for each in sizes_of(source)]
    places = [axis_of(x, each) for each in sizes_of(destination)]
    order = [axis for axis in range(x.ndim) if axis not in sources]
    for place, axis in sorted(zip(places, sources), key=lambda pair: pair[0]):
        order.insert(place, axis)
    return order


def tiled(x, repeats):
    counts, shape = sizes_of(repeats), x.shape
    extra = len(counts) - len(shape)
    pairs = zip((1,) * extra + shape, (1,) * -extra + counts)
    return make(x, [length * count for length, count in pairs])


def cut_into_pieces(x, cuts, axis):
    whole = x.shape[axis_of(x, axis)]
    if isinstance(cuts, int):
        return tuple(narrowed(x, axis, (whole + cuts - 1 - i) // cuts) for i in range(cuts))
    ends = [0, *sizes_of(cuts), None]
    before = (slice(None),) * axis_of(x, axis)
    return tuple(x[(*before, slice(start, stop))] for start, stop in zip(ends, ends[1:]))


def diagonal_length(rows, columns, offset):
    return max(0, min(rows + min(offset, 0), columns - max(offset, 0)))


def contract(a, b, axes, ones_stretch=True):
    left, right = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    left = [axis_of(a, each) for each in sizes_of(left)]
    right = [axis_of(b, each) for each in sizes_of(right)]
    for i, j in zip(left, right):
        stretches = ones_stretch and (size(a, i) == 1 or size(b, j) == 1)
        if not stretches and differ(size(a, i), size(b, j)):
            mismatch("sums axis {} with axis {}, but {} and {}", i, j, a, b)
    kept = [length for axis, length in enumerate(dims(a)) if axis not in left]
    return make(a, kept + [length for axis, length in enumerate(dims(b)) if axis not in right])


def listable(count):
    """A longer list would say no more, so its length is left unknown."""
    return count if is_plain(count) and count <= 10_000 else some_int()


def noun_for(count, plural):
    return plural[:-1] if surely(count == 1) and plural.endswith("s") else plural
