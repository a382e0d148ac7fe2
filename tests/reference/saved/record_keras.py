"""Saves models with Keras 3 and Keras 2, and records the datasets that h5py finds in them."""

import io
import zipfile

import h5py
import keras
import ml_dtypes
import numpy as np
import tf_keras
from common import fresh_folder, row_of_array, save

FOLDER = fresh_folder("keras")
files = {}
keras.utils.set_random_seed(0)


def record(name, inputs=None):
    path = FOLDER / name
    source = (
        io.BytesIO(zipfile.ZipFile(path).read("model.weights.h5"))
        if name.endswith(".keras")
        else path
    )
    rows = []

    def add(key, item):
        if isinstance(item, h5py.Dataset):
            array = np.array(item)
            is_bare = item.attrs.get("dtype") == "bfloat16"
            rows.append(row_of_array(key, array.view(ml_dtypes.bfloat16) if is_bare else array))

    h5py.File(source).visititems(add)
    files[name] = {"tensors": rows}
    if inputs:
        files[name]["inputs"] = [
            {
                "name": each.name,
                "dtype": keras.backend.standardize_dtype(each.dtype),
                "shape": list(each.shape),
            }
            for each in inputs
        ]


def functional(library):
    ids = library.Input((None,), dtype="int32", name="ids")
    extra = library.Input((2,), name="extra")
    words = library.layers.GlobalAveragePooling1D()(library.layers.Embedding(3, 2)(ids))
    model = library.Model(
        [extra, ids], library.layers.Dense(1)(library.layers.Add()([words, extra]))
    )
    model.compile("sgd", "mse")
    model.fit([np.ones((2, 2)), np.ones((2, 4), "int32")], np.ones(2), verbose=0)
    return model


model = functional(keras)
for name in ("functional.keras", "functional.h5"):
    model.save(FOLDER / name)
    record(name, model.inputs)

layers = [
    keras.layers.Dense(1, use_bias=False, dtype=dtype)
    for dtype in ["bfloat16", "float16", "float64"] * 3
]
model = keras.Sequential([keras.Input((2,)), *layers, keras.layers.Dropout(0.5)])
model.save_weights(FOLDER / "deep.weights.h5")
record("deep.weights.h5")

(FOLDER / "sharded").mkdir()
model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(2), keras.layers.Dense(2)])
model.save_weights(FOLDER / "sharded" / "net.weights.json", max_shard_size=30 / 2**30)
for shard in sorted((FOLDER / "sharded").glob("*.h5")):
    record(f"sharded/{shard.name}")

model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(2)])
model.quantize("int8")
model.save_weights(FOLDER / "int8.weights.h5")
record("int8.weights.h5")

model = tf_keras.Sequential([tf_keras.layers.Dense(2, input_shape=(3,), name="first")])
model.save(FOLDER / "keras2.h5")
record("keras2.h5", model.inputs)
keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, name="größe")]).save(
    FOLDER / "umlauts.h5"
)
record("umlauts.h5")

with h5py.File(FOLDER / "odd.h5", "w") as file:
    file["flags"] = np.array([True, False])
    file["swapped"] = np.arange(3, dtype=">i2")
    file["empty"] = np.zeros((0, 2))
record("odd.h5")
with h5py.File(FOLDER / "compressed.h5", "w") as file:
    file.create_dataset("w", data=np.ones(4), compression="gzip")
with h5py.File(FOLDER / "latest.h5", "w", libver="latest") as file:
    file["w"] = np.ones(1)
save("keras", files)
