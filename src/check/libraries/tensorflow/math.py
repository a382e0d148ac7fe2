"""`tf.math`."""

import tensorflow as tf
from _checker import named_tuple, some_int, surely
from _tensors import differ, dims, make, mismatch, require_dtype, require_rank, resized, size
from tensorflow._tensor import beside


def add_n(inputs):
    first = tf.convert_to_tensor(inputs[0])
    for each in inputs[1:]:
        require_dtype(first, "numbers")
        if differ(dims(beside(each, first)), dims(first)):
            mismatch("does not broadcast, but gets {} and {}", dims(first), dims(each))
    return make(first)


def l2_normalize(x, axis=None, epsilon=1e-12):
    return x * tf.math.rsqrt(tf.reduce_sum(x, axis, keepdims=True))


def top_k(input, k=1, sorted=True, index_type=tf.int32):
    input = tf.convert_to_tensor(input)
    require_dtype(input, "real numbers")
    if surely(k > size(input, -1)):
        mismatch("cannot take {} from the last axis, because {}", k, input)
    values = resized(input, -1, k)
    return named_tuple(None, ("values", "indices"), (values, make(values, dtype=index_type)))


def in_top_k(targets, predictions, k):
    targets, predictions = tf.identity(targets), tf.convert_to_tensor(predictions, tf.float32)
    require_dtype(targets, "int32 or int64")
    require_rank(predictions, 2, 2)
    if differ(dims(targets), dims(predictions)[:1]):
        mismatch("needs one target a row, but {} and {}", targets, predictions)
    return make(targets, dtype=tf.bool)


def unsorted_segment_sum(data, segment_ids, num_segments):
    data, ids = tf.convert_to_tensor(data), tf.convert_to_tensor(segment_ids)
    require_dtype(data, "numbers")
    require_dtype(ids, "integers")
    if differ(dims(data)[: len(dims(ids))], dims(ids)):
        mismatch("needs a segment for each row, but {} and {}", data, ids)
    return make(data, [num_segments, *dims(data)[len(dims(ids)) :]])


unsorted_segment_mean = unsorted_segment_max = unsorted_segment_min = unsorted_segment_sum


def segment_sum(data, segment_ids):
    return unsorted_segment_sum(data, segment_ids, some_int())


segment_mean = segment_max = segment_min = segment_sum


def confusion_matrix(labels, predictions, num_classes=None, weights=None, dtype=tf.int32):
    return tf.zeros([some_int() if num_classes is None else num_classes] * 2, dtype)
