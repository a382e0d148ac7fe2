// What is particular to Keras: its spellings, its summaries, and the advice for a failing `fit`.

import { check } from "tensorspec/check";
import { edited, errorsOf, recordedModels } from "../support/models";
import { reference } from "../support/reference";

const sources = new Map(
  ["keras", "keras-everyday"].flatMap(recordedModels).map(({ id, source }) => [id, source]),
);

/** Each outermost model, with the rows that its summary would have. */
function summariesOf(source) {
  const models = [];
  for (const { name, depth, outputs, parameters } of check(source).layers) {
    if (depth === 0) models.push({ parameters, rows: [] });
    if (depth === 1) models.at(-1).rows.push([name, outputs.map(({ shape }) => shape), parameters]);
  }
  return models;
}

test.each(reference("models/summaries").cases)(
  "$id is listed as by summary()",
  ({ id, models }) => {
    const ours = summariesOf(sources.get(id));
    for (const { parameters, rows } of models) expect(ours).toContainEqual({ parameters, rows });
  },
);

test("a model is listed once, however often it runs, with the parts of its parts", () => {
  const { layers } = check(`
inner = keras.Sequential([layers.Dense(4, name="fc")], name="inner")
model = keras.Sequential([keras.Input((3,)), inner, layers.Dense(2)])
model.predict(np.zeros((5, 3)))
model(np.zeros((7, 3)))`);
  expect(layers.map(({ depth, name, parameters }) => [depth, name, parameters])).toEqual([
    [0, "sequential", 3 * 4 + 4 + 4 * 2 + 2],
    [1, "inner", 3 * 4 + 4],
    [2, "inner.fc", 3 * 4 + 4],
    [1, "dense", 4 * 2 + 2],
  ]);
});

test.each([
  ["import keras", "keras.layers.Conv2D"],
  ["import tensorflow as tf", "tf.keras.layers.Conv2D"],
  ["from tensorflow import keras as k", "k.layers.Conv2D"],
  ["import tensorflow.keras.layers as L", "L.Conv2D"],
  ["from tensorflow.keras.layers import *", "Conv2D"],
  ["from tensorflow.python.keras.layers import Conv2D", "Conv2D"],
  ["from tensorflow.compat.v1.keras import layers as L", "L.Conv2D"],
  ["from keras.layers.convolutional import Convolution2D", "Convolution2D"],
  ["", "layers.Conv2D"],
])("%j, then %s", (statement, layer) => {
  const { values } = check(`${statement}\ny = ${layer}(5, 3)(np.zeros((2, 8, 8, 1)))`);
  expect(values).toMatchObject([{ dtype: "float32", shape: [2, 6, 6, 5] }]);
});

test.each([
  ["keras-flower-labels", "loss='sparse_categorical_crossentropy'"],
  ["keras-onehot-sparse", undefined],
  ["keras-class-count", "Dense(units=7,"],
  ["labels-from-one", "Dense(6,"],
  ["keras-stacked-gru", "return_sequences=True"],
  ["keras-tagger-last-step", "Bidirectional(LSTM(units=8, return_sequences=True))"],
  ["sequences-left-on", "return_sequences=False"],
  ["keras-gray-channel", "input_shape=(24, 20, 1)"],
  ["keras-lstm-rank", "model.fit(X[..., None], y"],
  ["keras-predict-one-image", "model.predict(img[None])"],
  ["keras-samples-in-input-shape", "input_shape=(9,)"],
  ["channels-first-data", "frames.transpose(0, 2, 3, 1)"],
  ["keras-generator-reshape", "Dense(512,"],
  ["matmul-on-a-vector", "tf.linalg.matvec("],
])("the fix for %s writes %s", (id, code) => {
  const source = sources.get(id);
  const [{ fix, help }] = errorsOf(source);
  // That program would need an import too, so it has only the advice.
  if (code === undefined)
    expect([fix, help]).toEqual([undefined, expect.stringMatching(/one-hot/)]);
  else expect(edited(source, fix)).toContain(code);
});

const classifier = `
model = keras.Sequential([keras.Input((4,)), layers.Dense(3, activation="softmax")])
model.compile(loss="categorical_crossentropy")
`;

test("data that is not known still meets the labels, and still gives predictions", () => {
  const source = `import pandas\nx = pandas.read_csv("x.csv")${classifier}`;
  expect(check(`${source}p = model.predict(x)`).values).toMatchObject([{ shape: ["rows", 3] }]);
  expect(errorsOf(`${source}model.fit(x, np.zeros((50, 2)))`)).toHaveLength(1);
});

test.each([
  "model = keras.Sequential([layers.Dense(8, input_dim=data.shape[1]), layers.Dense(1)])",
  "x = keras.Input((data.shape[1],))\nx = layers.Reshape((x.shape[1] // 2, 2))(x)",
  "x = layers.Dense(len(data))(keras.Input((3,)))\nx = layers.Dense(x.shape[-1] * 2)(x)",
  "layers.LSTM(4)(layers.Embedding(9, data.width)(keras.Input((None,))))",
  "layers.Conv2D(4, 3, border_mode='same')(keras.Input((2, 2, 1)))",
  `${classifier}model.train_on_batch(np.zeros((2, 4)), [[0, 1, 0]] * 2)`,
  `${classifier}model.add(data.layer())\nmodel.fit(np.zeros((8, 4)), np.zeros(8))`,
  "def walk(path):\n  for each in path.iterdir(): walk(each)\nwalk(data)",
  "x = np.zeros(data.shape)[()]",
])("what is not known is no error: %j", (source) => {
  expect(errorsOf(`from mine import data\n${source}`)).toEqual([]);
});

test("layers that are added under an unknown condition still give the output's shape", () => {
  const { values, layers } = check(`import config
model = keras.Sequential([keras.Input((4,)), layers.Dense(6)])
if config.normalize:
    model.add(layers.BatchNormalization())
model.add(layers.Dense(2))
y = model.predict(np.zeros((5, 4)))`);
  expect([values.at(-1).shape, layers[0].parameters]).toEqual([[5, 2], null]);
});

const CHANNELS_FIRST = 'keras.backend.set_image_data_format("channels_first")';
const firstOf = (dataset) => `x = keras.datasets.${dataset}.load_data()[0][0]`;
const imageOf = (options) =>
  `for x in keras.utils.image_dataset_from_directory("d", None, batch_size=None, ${options}): pass`;

test.each([
  ["", firstOf("cifar10"), [50_000, 32, 32, 3]],
  [CHANNELS_FIRST, firstOf("cifar10"), [50_000, 3, 32, 32]],
  [CHANNELS_FIRST, firstOf("cifar100"), [50_000, 3, 32, 32]],
  [CHANNELS_FIRST, firstOf("mnist"), [60_000, 28, 28]],
  ["", imageOf("image_size=8"), [8, 8, 3]],
  ["", imageOf("image_size=(8, 6), data_format='channels_first'"), [3, 8, 6]],
  [CHANNELS_FIRST, imageOf("image_size=(8, 6)"), [3, 8, 6]],
  [CHANNELS_FIRST, imageOf("image_size=(8, 6), data_format='channels_last'"), [8, 6, 3]],
])("loaded images have their channels where Keras puts them: %s %s", (setting, load, shape) => {
  expect(check(`${setting}\n${load}`).values.at(-1)).toMatchObject({ name: "x", shape });
});

test("image_dataset_from_directory takes positional arguments in Keras's order", () => {
  const { values, diagnostics } = check(`
train, held_out = keras.utils.image_dataset_from_directory(
    "d", None, None, None, "grayscale", None, (8, 6), True, 1, 0.2, "both",
    "bilinear", False, False, False, "channels_first")
for x in held_out: pass`);
  expect(diagnostics).toEqual([]);
  expect(values.at(-1)).toMatchObject({ name: "x", shape: [1, 8, 6] });
});

test("on another backend, Keras is skipped", () => {
  const { ok, notes } = check(`import os
os.environ["KERAS_BACKEND"] = "torch"
from keras.layers import Dense
Dense(1)(np.zeros((2, 3))).sum().backward()`);
  expect([ok, notes[0].message]).toEqual([true, expect.stringMatching(/another backend/)]);
});

test("a model that never meets an input gets a note, whose fix calls it", () => {
  const source = "model = keras.Sequential([layers.Conv2D(4, 3), layers.Flatten()])\n";
  const [{ code, fix }] = check(source).notes;
  expect(code).toBe("needs-input");
  expect(check(edited(source, fix)).values.at(-1).shape).toEqual(["batch", 30 * 30 * 4]);
});

test("a model of 500 layers is built, fitted and run within the limits", () => {
  const { diagnostics, layers, values } = check(`
x = inputs = keras.Input((32, 32, 8))
for _ in range(2):
    for block in [layers.Add() for _ in range(62)]:
        y = layers.ReLU()(layers.BatchNormalization()(layers.Conv2D(8, 3, padding="same")(x)))
        x = block([x, y])
model = keras.Model(inputs, layers.GlobalAveragePooling2D()(x))
model.compile(loss="mse")
data = np.zeros((10, 32, 32, 8))
model.fit(data, np.zeros((10, 8)), validation_data=(data, np.zeros((10, 8))))
scores = model.predict(data)`);
  expect([diagnostics, values.at(-1).shape]).toEqual([[], [10, 8]]);
  expect(layers[0].parameters).toBe(124 * (3 * 3 * 8 * 8 + 8 + 4 * 8));
});

test("one feature is not plural", () => {
  const source = "fc = layers.Dense(2)\nfc(np.zeros((8, 1)))\nfc(np.zeros((8, 3)))";
  expect(check(source).diagnostics[0].message).toContain("takes 1 feature, but");
});

test("a fault in the validation data says so", () => {
  const { diagnostics } = check(`
model = keras.Sequential([keras.Input((3,)), layers.Dense(1)])
model.compile(loss="mse")
samples = tf.data.Dataset.from_tensor_slices((np.zeros((8, 3)), np.zeros(8)))
model.fit(samples.batch(4), validation_data=samples)`);
  expect(diagnostics[0].message).toContain("the validation data is [3]");
});
