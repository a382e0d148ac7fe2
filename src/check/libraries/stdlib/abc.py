"""`abc`, for the checker to run."""


def abstractmethod(function):
    return function
