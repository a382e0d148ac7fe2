"""The rest of `math`, for the checker to run."""

pi = 3.141592653589793
e = 2.718281828459045
inf = float("inf")


def prod(iterable, start=1):
    for item in iterable:
        start = start * item
    return start


def pow(x, y):
    return float(x) ** y


def gcd(a, b):
    while b != 0:
        a, b = b, a % b
    return abs(a)


def comb(n, k):
    return prod(range(n - k + 1, n + 1)) // prod(range(1, k + 1))
