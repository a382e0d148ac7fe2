"""`compile`, `fit` and their like, which run a model on batches of its data."""

import math

import keras
import tensorflow as tf
from _checker import forget, is_plain, some_float, some_int, some_value, surely
from _keras import converted, step_of
from _tensors import differ, dims, invalid, mismatch, require_rank, resized, size, users_name
from _tracing import flatten, is_array, map_structure, traced
from keras._layer import is_known
from keras.config import _Shared
from keras.utils import unpack_x_y_sample_weight
from tensorflow._tensor import as_numpy, tensor_of

# What Keras's own steps give. A user's step may give other scores.
_LOSS_ALONE = {}


class _Compiled:
    """It is made by the user's call of `compile`, so that advice can point there."""

    def __init__(self, loss, has_metrics):
        self.loss, self.has_metrics = loss, has_metrics


def _are_arrays(data):
    return all(surely(is_array(each)) for each in flatten(data))


def _count_samples(data):
    arrays = [each for each in flatten(data) if surely(is_array(each))]
    for each in arrays:
        require_rank(each, 1)
        if differ(size(each, 0), size(arrays[0], 0)):
            mismatch(
                "needs as many samples in each array, but {} is {} and {} is {}",
                users_name(arrays[0], "one"),
                dims(arrays[0]),
                users_name(each, "another"),
                dims(each),
            )
    return size(arrays[0], 0) if arrays else some_int()


class Trainer:
    _compiled = None
    stop_training = False

    def compile(
        self,
        optimizer=None,
        loss=None,
        loss_weights=None,
        metrics=None,
        weighted_metrics=None,
        *others,
        **options,
    ):
        self._compiled = _Compiled(loss, metrics or weighted_metrics)
        self.loss = loss
        self.optimizer = keras.optimizers.get(optimizer)

    def _by_name(self, values):
        """Outputs and labels come in the outputs' order, or by their names."""
        if isinstance(values, dict):
            return values
        return dict(zip([step_of(each)[0].name for each in self.outputs], flatten(values)))

    def _match_by_name(self, losses, y, y_pred):
        """With a dict of losses, an output may have no loss and no labels."""
        if not isinstance(y_pred, dict) and not self._has_graph:
            return ()
        outputs = self._by_name(y_pred)
        if not isinstance(y, dict):
            is_whole = len(flatten(y)) == len(outputs)
            names = outputs if is_whole else [name for name in outputs if name in losses]
            y = dict(zip(sorted(names) if isinstance(y_pred, dict) else names, flatten(y)))
        names = [name for name in losses if name in y and name in outputs]
        return [(losses[name], y[name], outputs[name]) for name in names]

    def _match(self, loss, y, y_pred):
        """Each loss, with its labels and its output."""
        if isinstance(loss, dict):
            return self._match_by_name(loss, y, y_pred)
        outputs = flatten(y_pred)
        losses = flatten(loss) if isinstance(loss, (list, tuple)) else [loss] * len(outputs)
        labels = flatten(y)
        if isinstance(y, dict) and not isinstance(y_pred, dict):
            labels = [y.get(name, some_value()) for name in self._by_name(y_pred)]
        if len(labels) != len(outputs) and is_known(losses) and None not in losses:
            mismatch(
                "needs labels for each of the model's {} outputs, but gets {}",
                len(outputs),
                len(labels),
            )
        return zip(losses, labels, outputs) if len(labels) == len(outputs) else ()

    def compute_loss(self, x=None, y=None, y_pred=None, sample_weight=None, training=True):
        compiled = _Shared.compiled = self._compiled
        if compiled is not None and _are_arrays(y) and is_known(y_pred):
            for loss, truth, output in self._match(compiled.loss, y, y_pred):
                if loss is not None and is_array(truth) and is_array(output):
                    keras.losses._as_object(loss)(truth, output)
        return tensor_of(())

    def compiled_loss(self, y, y_pred, *others, **options):
        return self.compute_loss(None, y, y_pred)

    def _checked_step(self, data, training):
        x, y, _ = unpack_x_y_sample_weight(data)
        self.compute_loss(x=x, y=y, y_pred=self(x, training=training))
        return _LOSS_ALONE

    def train_step(self, data):
        return self._checked_step(data, True)

    def test_step(self, data):
        return self._checked_step(data, False)

    def predict_step(self, data):
        return self(unpack_x_y_sample_weight(data)[0], training=False)

    def _run_batches(self, step, data, batch_size, share=1, is_fitting=True):
        """Gives the step's result for a full batch, and how many samples there are."""
        x = data[0]
        if not is_known(x):
            rest = converted(data[1:], _Shared.floatx, some_int())
            return step(_packed(self._stand_in(), *rest)), some_int()
        if not _are_arrays(x):
            is_list = isinstance(x, (list, tuple, dict))
            return some_value() if is_list else self._run_source(step, x, is_fitting), some_int()
        total = _count_samples(data)
        if self._has_graph:
            self._check_input(x, "arrays" if is_fitting else None)
        count = total if share == 1 else math.floor(total * share)
        full = batch_size or 32
        is_full = is_plain(count) or (batch_size is not None and is_fitting)
        rows = count if surely(count < full) else full if is_full else some_int()
        if is_fitting and surely(count % full != 0):
            self._trace(step, _packed(*data))
        return step(converted(_packed(*data), _Shared.floatx, rows)), total

    def _run_source(self, step, source, is_fitting):
        """A dataset, a PyDataset or a generator."""
        is_dataset = isinstance(source, tf.data.Dataset)
        if is_dataset:
            batch = source._element
        else:
            batch = source[0] if isinstance(source, keras.utils.PyDataset) else next(iter(source))
        batch = converted(batch)
        if not is_known(batch):
            return step(_packed(self._stand_in(), some_value()))
        if self._has_graph:
            self._check_input(unpack_x_y_sample_weight(batch)[0], "dataset")
        if is_fitting and surely(not is_dataset or source._has_open_batch):
            self._trace(step, batch)
        return step(batch)

    def _trace(self, step, data):
        """Keras traces with a batch size of None. A functional model has been traced already."""
        if not self._has_graph:
            traced(step, converted(data, _Shared.floatx, some_int()))

    def _require_compiled(self):
        if surely(self._compiled is None):
            invalid("needs a model that has been compiled", help="Call its `compile` first.")

    def fit(
        self,
        x=None,
        y=None,
        batch_size=None,
        epochs=1,
        verbose=None,
        callbacks=None,
        validation_split=0.0,
        validation_data=None,
        shuffle=True,
        class_weight=None,
        sample_weight=None,
        *others,
        **options,
    ):
        self._require_compiled()
        # We don't run callbacks, so whatever they hold may have changed.
        for callback in callbacks or ():
            forget(callback)
        data = converted((x, y, sample_weight))
        step = self.train_step if class_weight is None else self._weighted_step
        self._run_batches(step, data, batch_size, 1 - validation_split)
        if surely(validation_data is not None):
            is_tuple = isinstance(validation_data, (list, tuple))
            held_out = converted(tuple(validation_data) if is_tuple else (validation_data,))
            _Shared.split = "validation "
            try:
                self._run_batches(self.test_step, held_out, batch_size)
            finally:
                _Shared.split = ""
        return keras.callbacks.History()

    def _weighted_step(self, data):
        """`class_weight` becomes a weight for each sample."""
        x, y, _ = unpack_x_y_sample_weight(data)
        return self.train_step((x, y, tensor_of([some_int()])))

    def _scores(self, logs, options):
        is_plain_model = self._has_graph and len(self.outputs) == 1 and logs is _LOSS_ALONE
        has_one = is_plain_model and not (self._compiled.has_metrics or options.get("return_dict"))
        return some_float() if surely(has_one) else keras.callbacks.History()

    def evaluate(
        self, x=None, y=None, batch_size=None, verbose=None, sample_weight=None, *others, **options
    ):
        self._require_compiled()
        logs, _ = self._run_batches(self.test_step, converted((x, y, sample_weight)), batch_size)
        return self._scores(logs, options)

    def predict(self, x, batch_size=None, verbose=None, steps=None, callbacks=None):
        outputs, count = self._run_batches(self.predict_step, converted((x,)), batch_size, 1, False)
        count = count if steps is None else min(count, steps * (batch_size or 32))
        return map_structure(lambda each: as_numpy(resized(each, 0, count)), outputs)

    def train_on_batch(self, x, y=None, sample_weight=None, class_weight=None, **options):
        self._require_compiled()
        step = self.train_step if class_weight is None else self._weighted_step
        return self._scores(step(_packed(*converted((x, y, sample_weight)))), options)

    def test_on_batch(self, x, y=None, sample_weight=None, **options):
        return self._scores(self.test_step(_packed(*converted((x, y, sample_weight)))), options)

    def predict_on_batch(self, x):
        return map_structure(as_numpy, self.predict_step((converted(x),)))

    # Keras 2 had this.
    def fit_generator(self, generator, *others, validation_data=None, **options):
        return self.fit(generator, validation_data=validation_data)


def _packed(x, y=None, weights=None):
    if weights is not None:
        return x, y, weights
    return (x, y) if y is not None else (x,) if isinstance(x, (list, tuple)) else x
