"""`functools`, for the checker to run."""

from _checker import some_text, store_attribute, surely


class partial:
    __compares_by_identity__ = True

    def __init__(self, func, /, *args, **keywords):
        if surely(type(func) is partial):
            func, args, keywords = func.func, func.args + args, {**func.keywords, **keywords}
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args, **keywords):
        return self.func(*self.args, *args, **{**self.keywords, **keywords})


def reduce(function, iterable, *initial):
    result, *rest = [*initial, *iterable]
    for item in rest:
        result = function(result, item)
    return result


def update_wrapper(wrapper, wrapped, *copied, **options):
    wrapper.__wrapped__ = wrapped
    wrapper.__name__ = getattr(wrapped, "__name__", some_text())
    return wrapper


def wraps(wrapped, *copied, **options):
    return lambda wrapper: update_wrapper(wrapper, wrapped)


def lru_cache(maxsize=128, typed=False):
    return maxsize if callable(maxsize) else lambda function: function


cache = lru_cache


def total_ordering(cls):
    return cls


class partialmethod(partial):
    def __get__(self, instance, owner):
        bound = () if instance is None else (instance,)
        return partial(self.func, *bound, *self.args, **self.keywords)


class cached_property:
    def __init__(self, func):
        self.func = func

    def __get__(self, instance, owner):
        if instance is None:
            return self
        value = self.func(instance)
        store_attribute(instance, self.func.__name__, value)
        return value
