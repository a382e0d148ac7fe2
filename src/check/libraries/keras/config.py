"""Keras's settings, and what else its layers share."""

import keras
import tensorflow as tf


class _Shared:
    floatx = compute_dtype = tf.float32
    data_format = "channels_last"
    # How many layers have taken each default name.
    name_counts = {}
    # What the layer that is running was told.
    training = None
    has_masks = False
    # The call of `compile` whose loss is running.
    compiled = None
    # Goes before "data" and "labels" in messages.
    split = ""


def floatx():
    return _Shared.floatx.name


def set_floatx(value):
    _Shared.floatx = _Shared.compute_dtype = tf.zeros((), value).dtype


def _dtypes_of(policy):
    """The dtype that a layer computes in, and that of its weights."""
    if policy is None:
        return _Shared.compute_dtype, _Shared.floatx
    if isinstance(policy, keras.mixed_precision.Policy):
        return policy.compute_dtype, policy.variable_dtype
    if isinstance(policy, str) and policy.startswith("mixed_"):
        return tf.zeros((), policy[len("mixed_") :]).dtype, tf.float32
    return (tf.zeros((), policy).dtype,) * 2


def set_dtype_policy(policy):
    _Shared.compute_dtype, _Shared.floatx = _dtypes_of(policy)


def image_data_format():
    return _Shared.data_format


def set_image_data_format(data_format):
    _Shared.data_format = data_format


def _image_shape(size, channels, data_format=None):
    is_first = (data_format or _Shared.data_format) == "channels_first"
    return (channels, *size) if is_first else (*size, channels)


def epsilon():
    return 1e-7
