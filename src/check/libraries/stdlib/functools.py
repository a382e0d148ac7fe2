"""`functools`, for the checker to run."""


class partial:
    def __init__(self, func, /, *args, **keywords):
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args, **keywords):
        return self.func(*self.args, *args, **{**self.keywords, **keywords})


def reduce(function, iterable, *initial):
    result, *rest = [*initial, *iterable]
    for item in rest:
        result = function(result, item)
    return result


def wraps(wrapped):
    return lambda wrapper: wrapper


def lru_cache(maxsize=128, typed=False):
    return maxsize if callable(maxsize) else lambda function: function


cache = lru_cache
cached_property = property
