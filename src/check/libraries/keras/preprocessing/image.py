"""Images, one by one and in batches."""

from typing import Any

import _data
import keras
import numpy as np
import PIL.Image
from _checker import is_plain, some_int, some_value, surely, unmodelled
from _tensors import differ, mismatch, require_rank, variable
from keras.config import _image_shape, _Shared

_MODES = {"grayscale": "L", "rgb": "RGB", "rgba": "RGBA"}


def load_img(
    path: Any, color_mode: str = "rgb", target_size: Any = None, *args: Any, **options: Any
) -> Any:
    image = PIL.Image.open(path).convert(
        "L" if options.get("grayscale") else _MODES.get(color_mode)
    )
    return image if target_size is None else image.resize((target_size[1], target_size[0]))


def img_to_array(img: Any, data_format: Any = None, dtype: Any = None) -> Any:
    if not surely(isinstance(img, PIL.Image.Image)):
        return unmodelled()
    shape = _image_shape((img.height, img.width), img._channels(), data_format)
    return _data.array_of(shape, dtype or _Shared.floatx, img._gap)


class _Batches(keras.utils.PyDataset):
    """It never ends, and its last batch in each round may be short."""

    def __init__(self, batch: Any, batch_size: int, count: Any = None, classes: Any = None) -> None:
        self._batch, self.batch_size = batch, batch_size
        self.n = self.samples = some_int() if count is None else count
        if classes is not None:
            self.num_classes = classes

    def __getitem__(self, index: Any = None) -> Any:
        return self._batch

    def __len__(self) -> int:
        return (self.n + self.batch_size - 1) // self.batch_size

    def __iter__(self) -> Any:
        return [self._batch] * some_int()

    def __getattr__(self, name: str) -> Any:
        return some_value()

    __next__ = next = __getitem__


class ImageDataGenerator:
    def __init__(self, *, data_format: Any = None, dtype: Any = None, **options: Any) -> None:
        self.data_format, self.dtype = data_format, dtype or _Shared.floatx

    def fit(self, x: Any, *args: Any, **options: Any) -> None:
        require_rank(np.asarray(x), 4, 4)

    def flow(
        self,
        x: Any,
        y: Any = None,
        batch_size: int = 32,
        shuffle: bool = True,
        *,
        seed: Any = None,
        subset: Any = None,
    ) -> Any:
        if not surely(isinstance(x, np.ndarray)):
            return unmodelled()
        require_rank(x, 4, 4)
        if y is not None and differ(len(x), len(y)):
            mismatch("needs a label for each image, but gets {} and {}", len(x), len(y))
        count = len(x) if subset is None else some_int()
        rows = batch_size if surely(count % batch_size == 0) else variable("batch")
        images = np.empty([rows, *x.shape[1:]], self.dtype)
        if y is None:
            return _Batches(images, batch_size, count)
        labels = _data.as_array(y)
        return _Batches(
            (images, np.zeros_like(labels, shape=[rows, *labels.shape[1:]])), batch_size, count
        )

    def _batches(
        self, size: Any, color_mode: str, class_mode: Any, batch_size: int, classes: int, gap: int
    ) -> Any:
        rows, channels = variable("batch"), {"grayscale": 1, "rgb": 3, "rgba": 4}[color_mode]
        images = _data.array_of(
            [rows, *_image_shape(size, channels, self.data_format)], self.dtype, gap
        )
        if class_mode in (None, "input"):
            return _Batches(images if class_mode is None else (images, images), batch_size)
        labels = np.empty([rows, classes] if class_mode == "categorical" else [rows], self.dtype)
        if class_mode == "sparse" and is_plain(classes):
            labels = _data.with_labels(labels, classes)
        is_followed = class_mode in ("binary", "categorical", "sparse")
        return _Batches(
            (images, labels if is_followed else unmodelled()), batch_size, None, classes
        )

    def flow_from_directory(
        self,
        directory: Any,
        target_size: Any = (256, 256),
        color_mode: str = "rgb",
        classes: Any = None,
        class_mode: Any = "categorical",
        batch_size: int = 32,
        *args: Any,
        **options: Any,
    ) -> Any:
        names, gap = _data.classes_under(directory)
        return self._batches(
            target_size,
            color_mode,
            class_mode,
            batch_size,
            _data.named(len(classes or names), "classes"),
            gap,
        )

    def flow_from_dataframe(
        self,
        dataframe: Any,
        directory: Any = None,
        x_col: Any = None,
        y_col: Any = None,
        weight_col: Any = None,
        target_size: Any = (256, 256),
        color_mode: str = "rgb",
        classes: Any = None,
        class_mode: Any = "categorical",
        batch_size: int = 32,
        *args: Any,
        **options: Any,
    ) -> Any:
        if weight_col is not None:
            return unmodelled()
        gap = _data.gap_of("The classes of these images are not known.")
        count = variable("classes") if classes is None else len(classes)
        return self._batches(target_size, color_mode, class_mode, batch_size, count, gap)

    def __getattr__(self, name: str) -> Any:
        return some_value()
