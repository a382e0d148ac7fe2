"""`operator`, for the checker to run."""


def add(a, b):
    return a + b


def mul(a, b):
    return a * b


def itemgetter(*keys):
    return lambda x: x[keys[0]] if len(keys) == 1 else tuple(x[key] for key in keys)
