"""Converts models with tensorflowjs. The tests read them back with TensorFlow.js itself."""

import sys
import tempfile
import unittest.mock

import numpy as np
import tensorflow as tf
import tf_keras
from common import fresh_folder

# The converter imports these, but needs them only for other kinds of model.
for name in ("tensorflow_decision_forests", "tensorflow_hub", "jax", "jax.experimental"):
    sys.modules[name] = unittest.mock.MagicMock()

from tensorflowjs import converters, write_weights  # noqa: E402

FOLDER = fresh_folder("tfjs")
tf_keras.utils.set_random_seed(0)

layers = [
    tf_keras.layers.Dense(3, input_shape=(4,), name="first"),
    tf_keras.layers.Dense(2, name="last"),
]
model = tf_keras.Sequential(layers)
converters.save_keras_model(model, FOLDER / "layers", weight_shard_size_bytes=50)
quantized = {"uint8": "first/kernel", "uint16": "last/kernel", "float16": "*/bias"}
converters.save_keras_model(model, FOLDER / "quantized", quantization_dtype_map=quantized)

with tempfile.TemporaryDirectory() as saved:
    tf.saved_model.save(model, saved)
    converters.convert_tf_saved_model(saved, str(FOLDER / "graph"))

weights = {
    "words": np.array(["a", "größe"]),
    "flags": np.array([True, False, True]),
    "ids": np.int32([0, 100, 1000]),
    "roots": np.complex64([1 + 2j]),
}
groups = [
    [{"name": name, "data": data} for name, data in weights.items()],
    [{"name": "one", "data": np.float32([1])}],
]
(FOLDER / "manifest").mkdir()
write_weights.write_weights(
    groups, str(FOLDER / "manifest"), quantization_dtype_map={"uint16": "ids"}
)
