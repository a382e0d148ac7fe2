"""`np.random`. Without a size, its functions give Python's own numbers."""

import numpy as np
from _checker import some_float, some_int, unmodelled
from _tensors import broadcast, in_place, make, mismatch, require_dtype, require_rank, with_classes


def _draw(dtype, size, *parameters):
    shape = broadcast(np.empty([]), *parameters).shape
    if size is not None:
        return make(np.broadcast_to(np.empty(shape), size), dtype=dtype).copy()
    if shape == () and dtype in (int, float):
        return some_int() if dtype is int else some_float()
    return np.empty(shape, dtype)


def rand(*sizes):
    return np.empty(sizes) if sizes else some_float()


randn = rand


def random(size=None, dtype=float):
    return _draw(dtype, size)


random_sample = sample = ranf = standard_normal = random


def uniform(low=0.0, high=1.0, size=None):
    return _draw(float, size, low, high)


def normal(loc=0.0, scale=1.0, size=None):
    return _draw(float, size, loc, scale)


def beta(a, b, size=None):
    return _draw(float, size, a, b)


def exponential(scale=1.0, size=None):
    return _draw(float, size, scale)


def multivariate_normal(mean, cov, size=()):
    return np.empty([*np.empty(size).shape, len(mean)])


def randint(low, high=None, size=None, dtype=int, endpoint=False):
    require_dtype(np.empty(0, dtype), "bool or integers")
    drawn = _draw(dtype, size, low, high)
    if size is None or endpoint:
        return drawn
    return with_classes(drawn, 0, low) if high is None else with_classes(drawn, low, high)


def binomial(n, p, size=None):
    return _draw(int, size, n, p)


def poisson(lam=1.0, size=None):
    return _draw(int, size, lam)


def permutation(x):
    return np.empty([x], int) if np.ndim(x) == 0 else make(np.asarray(x))


def shuffle(x):
    if isinstance(x, list):
        x[some_int()] = x[some_int()]
    else:
        in_place(x)


def choice(a, size=None, replace=True, p=None):
    pool = permutation(a)
    require_rank(pool, 1, 1)
    return _choose(pool, size, replace)


def _choose(pool, size, replace):
    picks = np.empty(() if size is None else size, int)
    if picks.size > len(pool) and (len(pool) == 0 or not replace):
        mismatch("cannot pick {} of {} without replacement", picks.size, len(pool))
    return pool[picks]


class RandomState:
    def __init__(self, seed=None):
        pass

    def __getattr__(self, name):
        return getattr(np.random, name, None) or unmodelled(self)


class Generator(RandomState):
    def integers(self, low, high=None, size=None, dtype=np.int64, endpoint=False):
        if size is None:
            return _draw(dtype, size, low, high)
        return randint(low, high, size, dtype, endpoint)

    def choice(self, a, size=None, replace=True, p=None):
        return _choose(permutation(a), size, replace)


def default_rng(seed=None):
    return Generator()
