"""Gradients, traced functions, control flow and modules."""

import keras
import tensorflow as tf
from _checker import attributes_of, some_bool, surely
from _tensors import dims, make, mismatch, size
from _tracing import flatten, gradient_of, is_array, is_tensor, is_variable, map_structure, traced
from tensorflow._tensor import fits


class GradientTape:
    def __init__(self, persistent=False, watch_accessed_variables=True):
        pass

    def __enter__(self):
        return self

    def watch(self, tensor):
        pass

    def gradient(self, target, sources, output_gradients=None, unconnected_gradients=None):
        return map_structure(gradient_of, sources)

    def jacobian(self, target, sources, **options):
        return map_structure(lambda x: make(x, dims(target) + dims(x)), sources)

    def batch_jacobian(self, target, source, **options):
        return make(source, dims(target) + dims(source)[1:])


def gradients(ys, xs, grad_ys=None):
    return map_structure(gradient_of, flatten(xs))


class TensorSpec:
    def __init__(self, shape, dtype=tf.float32, name=None):
        self.shape, self.dtype = tf.TensorShape(shape), dtype
        self._example = tf.compat.v1._unfed(dtype, shape)


def _argument(x):
    return tf.convert_to_tensor(x) if surely(is_array(x) and not is_tensor(x)) else x


def _meeting(x, spec):
    if not surely(isinstance(spec, TensorSpec)):
        return x
    x = tf.convert_to_tensor(x, spec.dtype)
    if not fits(dims(x), dims(spec._example)):
        mismatch("has an `input_signature` of {}, but {}", dims(spec._example), x)
    return x


class _Function:
    """What `tf.function` gives. As a method, it has its instance as `_bound`."""

    def __init__(self, python_function, input_signature, bound=()):
        self.python_function, self.input_signature = python_function, input_signature
        self._bound = bound

    def __get__(self, instance, owner):
        bound = () if instance is None else (instance,)
        return _Function(self.python_function, self.input_signature, bound)

    def __call__(self, *args, **kwargs):
        specs = self.input_signature or ()
        args = [*(_meeting(x, spec) for x, spec in zip(args, specs)), *args[len(specs) :]]
        args, kwargs = map_structure(_argument, (args, kwargs))
        return self.python_function(*self._bound, *args, **kwargs)

    def get_concrete_function(self, *args, **kwargs):
        given = (args or self.input_signature or (), kwargs)
        args, kwargs = map_structure(_example_of, given)
        traced(self, *args, **kwargs)
        return self

    def __getattr__(self, name):
        return getattr(self.python_function, name)


def _example_of(x):
    return x._example if isinstance(x, TensorSpec) else x


def function(func=None, input_signature=None, **options):
    if func is None:
        return lambda func: function(func, input_signature)
    if input_signature is not None:
        func.__declared_inputs__ = map_structure(_example_of, list(input_signature))
    return _Function(func, input_signature)


def cond(pred, true_fn, false_fn):
    return true_fn() if some_bool() else false_fn()


def while_loop(cond, body, loop_vars, **options):
    values = map_structure(tf.convert_to_tensor, list(loop_vars))
    while some_bool():
        cond(*values)
        results = body(*values)
        values = list(results) if isinstance(results, (list, tuple)) else [results]
    return values


def map_fn(fn, elems, dtype=None, parallel_iterations=None, *, fn_output_signature=None):
    elems = map_structure(_argument, elems) if isinstance(elems, tuple) else tf.identity(elems)
    results = fn(map_structure(lambda x: make(x, dims(x)[1:]), elems))
    count = size(flatten(elems)[0], 0)
    return map_structure(lambda x: make(tf.identity(x), [count, *dims(x)]), results)


def _variables_in(owner):
    held = flatten(attributes_of(owner))
    own = [each for each in held if is_variable(each)]
    parts = [each for each in held if isinstance(each, (Module, keras.Layer))]
    return (*own, *(variable for part in parts for variable in part.trainable_variables))


class Module:
    trainable_variables = variables = property(_variables_in)

    def __init__(self, name=None):
        pass
