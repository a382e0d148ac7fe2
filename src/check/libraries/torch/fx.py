"""Tracing, which we take to be plain Python."""


def wrap(function):
    return function
