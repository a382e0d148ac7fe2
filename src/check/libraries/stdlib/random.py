"""`random`, for the checker to run."""

from _checker import some_float, some_int


def seed(a=None):
    pass


def random(*bounds):
    return some_float()


uniform = gauss = random


def randint(*bounds):
    return some_int()


randrange = randint


def choice(seq):
    return seq[some_int()]


def sample(population, k):
    return [choice(list(population))] * k


def shuffle(x):
    if len(x) > 0:
        x[some_int()] = choice(x)
