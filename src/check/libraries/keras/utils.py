"""`keras.utils`."""

import _data
import keras
import numpy as np
import tensorflow as tf
from _checker import is_plain, some_int, surely
from _tensors import classes_in, dims, mismatch, variable, with_classes
from _tracing import is_tensor
from keras.config import _image_shape
from keras.datasets import _Sequences
from tensorflow._tensor import tensor_of
from tensorflow.data import _dataset

# Keras 2 had this.
np_utils = keras.utils
register_keras_serializable = keras.saving.register_keras_serializable
load_img = keras.preprocessing.image.load_img
img_to_array = keras.preprocessing.image.img_to_array


def to_categorical(x, num_classes=None):
    x = x if is_tensor(x) else _data.as_array(x)
    shape = dims(x)
    shape = shape[:-1] if len(shape) > 1 and shape[-1] == 1 else shape
    classes = None if is_tensor(x) else classes_in(x)
    if num_classes and classes is not None and classes[-1] >= num_classes:
        mismatch(
            "makes {} classes, counting from 0, but the labels go up to {}",
            num_classes,
            classes[-1],
        )
    shape = (*shape, num_classes or (some_int() if classes is None else classes[-1] + 1))
    return tensor_of(shape) if is_tensor(x) else np.zeros(shape)


def pad_sequences(sequences, maxlen=None, dtype="int32", *others, **options):
    length = variable("length") if maxlen is None else maxlen
    padded = np.zeros([len(sequences), length, *np.shape(sequences[0])[1:]], dtype)
    has_words = surely(isinstance(sequences, _Sequences)) and is_plain(sequences._words)
    return _data.with_labels(padded, sequences._words, False) if has_words else padded


def normalize(x, axis=-1, order=2):
    return x / 1.0


def unpack_x_y_sample_weight(data):
    return (*data, None, None)[:3] if isinstance(data, (list, tuple)) else (data, None, None)


class PyDataset:
    def __init__(self, *args, **kwargs):
        pass


Sequence = PyDataset


def image_dataset_from_directory(
    directory,
    labels="inferred",
    label_mode="int",
    class_names=None,
    color_mode="rgb",
    batch_size=32,
    image_size=(256, 256),
    shuffle=True,
    seed=None,
    validation_split=None,
    subset=None,
    interpolation="bilinear",
    follow_links=False,
    crop_to_aspect_ratio=False,
    pad_to_aspect_ratio=False,
    data_format=None,
    *others,
    **options,
):
    size = (image_size, image_size) if isinstance(image_size, int) else image_size
    channels = {"grayscale": 1, "rgb": 3, "rgba": 4}[color_mode]
    image = tensor_of(_image_shape(size, channels, data_format))
    names, gap = _data.classes_under(directory)
    _data.tell(gap)
    is_inferred = surely(labels == "inferred")
    count = len(class_names or names) if is_inferred else some_int()
    label = tensor_of([], tf.int32)
    if label_mode != "int":
        label = tensor_of([1 if label_mode == "binary" else _data.named(count, "classes")])
    is_labelled = labels is not None and label_mode is not None
    dataset = _dataset((image, label) if is_labelled else image, some_int())
    dataset = dataset if batch_size is None else dataset.batch(batch_size)
    if is_labelled and label_mode == "int" and batch_size is not None:
        images, label = dataset._element
        dataset._element = images, with_classes(label, 0, count, True)
    if is_inferred:
        dataset.class_names = class_names or names
    return [dataset, dataset] if subset == "both" else dataset
