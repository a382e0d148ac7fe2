"""Losses. Each rule takes the labels and the output, then their shapes after Keras's squeezing."""

import keras
import tensorflow as tf
from _checker import some_value, surely
from _keras import as_data, converted
from _layers import blame, warn
from _tensors import classes_in, compare, differ, dims, make, mismatch, users_name
from keras._advice import makers_of, set_return_sequences, shaper_of
from keras._layer import is_known
from keras.config import _dtypes_of, _Shared
from keras.layers._core import _is_softmax
from tensorflow._tensor import fits


def _same_rank(first, second):
    """Keras forgives a last axis of 1 on one side."""
    if len(first) == len(second) + 1 and surely(first[-1] == 1):
        return (first, (*second, 1)) if len(second) == 1 else (first[:-1], second)
    if len(second) == len(first) + 1 and surely(second[-1] == 1):
        return _same_rank(second, first)[::-1]
    return first, second


def _switch_loss(is_sparse):
    for plain, sparse in (
        ("categorical_c", "sparse_categorical_c"),
        ("CategoricalC", "SparseCategoricalC"),
    ):
        new, old = (sparse, plain) if is_sparse else (plain, sparse)
        blame(_Shared.compiled, "loss", 1, new + "rossentropy", old + "rossentropy")


def _advise_on_axes(y_pred, extra):
    """The output has this many more axes than the labels call for."""
    for layer in makers_of(y_pred) if abs(extra) == 1 else ():
        if isinstance(layer, keras.layers.RNN) and layer.return_sequences == (extra > 0):
            set_return_sequences(layer, extra < 0)
            return (
                f"The labels call for `return_sequences={extra < 0}` in the last recurrent layer."
            )
        if isinstance(layer, keras.layers.RNN):
            break
    if extra > 0:
        return "Dense changes only the last axis, so put a Flatten or a global pooling before it."


def _advise_on_units(y_pred, count):
    layer = shaper_of(y_pred)
    layer = layer.layer if isinstance(layer, keras.layers.TimeDistributed) else layer
    keyword = "units" if isinstance(layer, (keras.layers.Dense, keras.layers.RNN)) else "filters"
    # One unit would need another activation too, which is more than one edit.
    is_softmax = count == 1 and _is_softmax(getattr(layer, "activation", None))
    if surely(hasattr(layer, keyword)) and not is_softmax:
        blame(layer, keyword, 0, count)
    units = keyword if count != 1 else keyword[:-1]
    return f"The labels call for {count} {units} in the last layer{', with sigmoid' * is_softmax}."


def _advice(rule, y_pred, labels, output):
    are_numbers = fits(labels, output[:-1]) or fits(labels, (*output[:-1], 1))
    if rule is _categorical and are_numbers:
        _switch_loss(True)
        return "For class numbers, use sparse_categorical_crossentropy, or `to_categorical`."
    if rule is _sparse and fits(labels, output):
        _switch_loss(False)
        return "For one-hot labels, use categorical_crossentropy."
    if rule is _sparse:
        return _advise_on_axes(y_pred, len(output) - 1 - len(labels) + surely(labels[-1] == 1))
    if are_numbers and len(output) == 2:
        advice = _advise_on_units(y_pred, 1)
        return advice + " For class numbers, use sparse_categorical_crossentropy."
    if fits(labels[:-1], output[:-1]):
        return _advise_on_units(y_pred, labels[-1])
    return _advise_on_axes(y_pred, len(output) - max(len(labels), 2))


def _refuse(rule, need, y_true, y_pred):
    labels, output = dims(y_true), dims(y_pred)
    name = users_name(y_true, "")
    mismatch(
        "has a loss that needs {}, but the {}{} come as {} and the output is {}",
        need,
        _Shared.split + "labels",
        name and " " + name,
        labels,
        output,
        help=_advice(rule, y_pred, labels, output),
    )


def _warn_of_one_class(output):
    if len(output) > 1 and surely(output[-1] == 1):
        warn(
            "softmax-of-one",
            "This loss takes a softmax over the model's one output, so it is always 0.",
            "Use binary_crossentropy, or give the last layer a unit for each class.",
        )


def _binary(y_true, y_pred, labels, output):
    if differ(labels, output):
        _refuse(_binary, "equal shapes", y_true, y_pred)
    return output[:-1]


def _categorical(y_true, y_pred, labels, output):
    if differ(labels, output):
        _refuse(_categorical, "equal shapes", y_true, y_pred)
    _warn_of_one_class(output)
    return output[:-1]


def _sparse(y_true, y_pred, labels, output):
    if len(labels) == len(output) and not surely(labels[-1] != 1):
        labels = labels[:-1]
    if differ(labels, output[:-1]):
        _refuse(_sparse, "one class number for each row of scores", y_true, y_pred)
    classes = classes_in(y_true)
    if classes is not None and surely(classes[-1] >= output[-1]):
        advice = _advise_on_units(y_pred, classes[-1] + 1)
        mismatch(
            "has labels that go up to {}, but an output of {} classes, counting from 0",
            classes[-1],
            output[-1],
            help=advice,
        )
    _warn_of_one_class(output)
    return output[:-1]


def _elementwise(y_true, y_pred, labels, output):
    for a, b in zip(labels[::-1], output[::-1]):
        if surely(a != 1) and surely(b != 1) and differ(a, b):
            _refuse(_elementwise, "shapes that broadcast", y_true, y_pred)
    return dims(compare(make(y_pred, labels), make(y_pred, output)))[:-1]


def _regression(y_true, y_pred, labels, output):
    return _elementwise(y_true, y_pred, *_same_rank(labels, output))


class _LossFunction:
    def __init__(self, rule):
        self.rule = rule

    def __call__(self, y_true, y_pred, *others, axis=-1, **options):
        y_true, y_pred = as_data(converted([y_true, y_pred]))
        if axis != -1 or "ignore_class" in options or not is_known([y_true, y_pred]):
            return some_value()
        return make(tf.identity(y_pred), self.rule(y_true, y_pred, dims(y_true), dims(y_pred)))


class Loss:
    reduction = _dtype = None

    def __init__(self, name=None, reduction=None, dtype=None):
        self.name, self.reduction, self._dtype = name, reduction, dtype

    @property
    def dtype(self):
        return _Shared.floatx if self._dtype is None else _dtypes_of(self._dtype)[0]

    def __call__(self, y_true, y_pred, sample_weight=None):
        y_true, y_pred = as_data(converted([y_true, y_pred], self.dtype))
        losses = self.call(y_true, y_pred) if is_known([y_true, y_pred]) else some_value()
        return losses if self.reduction == "none" else tf.zeros((), self.dtype)


class Reduction:
    NONE = "none"
    SUM = AUTO = SUM_OVER_BATCH_SIZE = "sum"


class _OwnLoss(Loss):
    def __init__(self, *args, reduction="sum", axis=-1, ignore_class=None, dtype=None, **options):
        self._dtype = dtype
        self.reduction, self.axis, self.ignore_class = reduction or "none", axis, ignore_class

    def call(self, y_true, y_pred):
        y_true = y_true if self.ignore_class is None else make(y_true)
        if self.axis not in (-1, len(dims(y_pred)) - 1):
            return some_value()
        shapes = _same_rank(dims(y_true), dims(y_pred))
        return tf.zeros(self._function.rule(y_true, y_pred, *shapes), self.dtype)


class _UsersFunction(Loss):
    def __init__(self, function):
        self.function = function

    def call(self, y_true, y_pred):
        labels, output = _same_rank(dims(y_true), dims(y_pred))
        return self.function(make(y_true, labels, _Shared.floatx), make(y_pred, output))


def _as_object(loss):
    """What `compile` makes of a name or a function."""
    if isinstance(loss, str):
        loss = getattr(keras.losses, loss, some_value())
        loss = loss if isinstance(loss, _LossFunction) else loss()
    if not isinstance(loss, _LossFunction):
        return loss if isinstance(loss, Loss) else _UsersFunction(loss)
    own = _OwnLoss()
    own._function = loss
    return own


binary_crossentropy = binary_focal_crossentropy = bce = _LossFunction(_binary)
categorical_crossentropy = categorical_focal_crossentropy = _LossFunction(_categorical)
sparse_categorical_crossentropy = _LossFunction(_sparse)
mean_squared_error = mean_absolute_error = mse = mae = MSE = MAE = _LossFunction(_regression)
mean_absolute_percentage_error = mean_squared_logarithmic_error = mape = msle = mse
huber = log_cosh = logcosh = cosine_similarity = mse
hinge = squared_hinge = categorical_hinge = poisson = kl_divergence = kld = _LossFunction(
    _elementwise
)


class BinaryCrossentropy(_OwnLoss):
    _function = binary_crossentropy


class CategoricalCrossentropy(_OwnLoss):
    _function = categorical_crossentropy


class SparseCategoricalCrossentropy(_OwnLoss):
    _function = sparse_categorical_crossentropy


class MeanSquaredError(_OwnLoss):
    _function = mse


BinaryFocalCrossentropy = BinaryCrossentropy
CategoricalFocalCrossentropy = CategoricalCrossentropy
MeanAbsoluteError = MeanAbsolutePercentageError = MeanSquaredLogarithmicError = MeanSquaredError
Huber = LogCosh = CosineSimilarity = KLDivergence = Poisson = MeanSquaredError
Hinge = SquaredHinge = CategoricalHinge = MeanSquaredError
