"""The parts of TensorFlow that are easier to say in Python."""


def function(func=None, **options):
    return (lambda func: func) if func is None else func
