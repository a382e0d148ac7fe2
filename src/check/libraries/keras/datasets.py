"""The small datasets that tutorials use."""

import numpy as np
from _arrays import listable
from _checker import is_plain, some_int, some_value, surely
from _data import named
from keras.config import _image_shape


class _Images:
    def __init__(self, count, size, channels, label, classes=10, label_dtype="uint8"):
        self._count, self._size, self._channels, self._label = count, size, channels, label
        self._classes, self._label_dtype = classes, label_dtype

    def _part(self, rows, classes):
        image = _image_shape(self._size, self._channels) if self._channels else self._size
        labels = np.random.randint(0, classes, (rows, *self._label), self._label_dtype)
        return np.zeros((rows, *image), "uint8"), labels

    def load_data(self, path=None, label_mode="fine"):
        classes = 20 if "coarse" in (path, label_mode) else self._classes
        return self._part(self._count, classes), self._part(10_000, classes)


mnist = fashion_mnist = _Images(60_000, (28, 28), None, ())
cifar10 = _Images(50_000, (32, 32), 3, (1,))
cifar100 = _Images(50_000, (32, 32), 3, (1,), 100, "int64")


class _Sequences:
    """An array of lists of word numbers. If `words` is known, the highest is one less."""

    def __init__(self, count, words=None):
        self.shape, self._words = (count,), words

    def __len__(self):
        return self.shape[0]

    def __getitem__(self, key):
        if surely(isinstance(key, slice)):
            return _Sequences(len(np.empty(self.shape)[key]))
        return [some_int()] * some_int() if surely(isinstance(key, int)) else some_value()

    def __setitem__(self, key, value):
        self._words = None

    def __iter__(self):
        return [self[0]] * listable(len(self))

    def __getattr__(self, name):
        return some_value()


def _texts(count, classes, num_words, common_words):
    # A rarer word may occur only in the part of a text that is cut off.
    words = num_words if is_plain(num_words) and num_words <= common_words else None
    return _Sequences(count, words), np.random.randint(0, classes, [count])


def _split(count, test_split):
    train = int(count * (1 - test_split))
    return named(train, "train_rows"), named(count - train, "test_rows")


class _Imdb:
    def load_data(self, path=None, num_words=None, skip_top=0, maxlen=None, *args, **options):
        counts = (25_000, 25_000) if maxlen is None else _split(some_int(), 0.5)
        return tuple([_texts(count, 2, num_words, 20_000) for count in counts])

    def get_word_index(self, path=None):
        return some_value()


class _Reuters(_Imdb):
    def load_data(
        self, path=None, num_words=None, skip_top=0, maxlen=None, test_split=0.2, *args, **options
    ):
        counts = _split(11_228 if maxlen is None else some_int(), test_split)
        return tuple([_texts(count, 46, num_words, 10_000) for count in counts])

    get_label_names = _Imdb.get_word_index


def _houses(count, features, dtype, test_split):
    return tuple(
        [
            (np.empty([rows, features], dtype), np.empty([rows], dtype))
            for rows in _split(count, test_split)
        ]
    )


class _Boston:
    def load_data(self, path=None, test_split=0.2, seed=None):
        return _houses(506, 13, "float64", test_split)


class _California:
    def load_data(self, version="large", path=None, test_split=0.2, seed=None):
        return _houses(600 if version == "small" else 20_640, 8, "float32", test_split)


imdb = _Imdb()
reuters = _Reuters()
boston_housing = _Boston()
california_housing = _California()
