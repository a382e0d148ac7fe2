"""The common datasets of labelled images."""

from typing import Any

import _data
import numpy as np
import torch
from _checker import is_plain, some_int, some_text, some_value, surely
from _tensors import variable
from _tracing import is_array
from PIL.Image import Image
from torch.utils.data import Dataset


class _Images(Dataset):
    # An image's mode, width and height.
    _image: Any = ("RGB", None, None)
    _class_count: Any = None
    _gap = 0

    def __init__(
        self,
        root: Any,
        *args: Any,
        transform: Any = None,
        target_transform: Any = None,
        **options: Any,
    ) -> None:
        # Each of these datasets has its own order of parameters.
        is_by_name = all([surely(isinstance(each, str)) for each in args])
        self._start(root, transform if is_by_name else some_value(), target_transform)

    def _start(self, root: Any, transform: Any, target_transform: Any, count: Any = None) -> None:
        self.root, self.transform, self.target_transform = root, transform, target_transform
        self._count, self._has_all_classes = _data.named(count, "images"), True

    def _picture(self) -> Any:
        return Image(*self._image)

    def _target(self) -> Any:
        return some_int()

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        image, target = self._picture(), self._target()
        image = image if self.transform is None else self.transform(image)
        if surely(isinstance(image, torch.Tensor)):
            _data.tell(self._gap)
            if not all([is_plain(each) for each in image.shape]):
                _data.tell(_data.gap_of("The sizes of this dataset's images are not known."))
        return image, target if self.target_transform is None else self.target_transform(target)

    def _classes_by_field(self) -> Any:
        is_ours = type(self).__getitem__ is _Images.__getitem__ and self.target_transform is None
        is_sure = surely(is_ours and self._has_all_classes) and is_plain(self._class_count)
        return {1: range(self._class_count)} if is_sure else {}

    def __getattr__(self, name: str) -> Any:
        if name == "classes" and self._class_count is not None:
            return [some_text()] * self._class_count
        if name == "class_to_idx":
            return _Numbering(self.classes)
        # Whoever looks at the labels may change them, or drop some images.
        self._has_all_classes = False
        return some_value()

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name in ("data", "imgs", "labels", "samples", "targets"):
            self._count, self._has_all_classes = variable("images"), False
        if name == "data" and isinstance(self, (MNIST, CIFAR10)):
            is_followed = surely(is_array(value) and value.ndim >= 3)
            sides = (value.shape[2], value.shape[1]) if is_followed else ()
            self._image = (self._image[0], *sides)


class _Numbering(some_value()):  # pyrefly: ignore[invalid-inheritance]
    """A dict of which only the length is known."""

    def __init__(self, classes: Any) -> None:
        self._classes = classes

    def __len__(self) -> int:
        return len(self._classes)


class MNIST(_Images):
    _image = ("L", 28, 28)
    _class_count = 10
    _counts: Any = (10_000, 60_000)

    def __init__(
        self,
        root: Any,
        train: bool = True,
        transform: Any = None,
        target_transform: Any = None,
        download: bool = False,
    ) -> None:
        self.train = train
        self._start(root, transform, target_transform, self._counts[1 if train else 0])

    def __getattr__(self, name: str) -> Any:
        other = super().__getattr__(name)
        if name in ("data", "train_data", "test_data"):
            return torch.empty(len(self), 28, 28, dtype=torch.uint8, device="cpu")
        is_labels = name in ("targets", "train_labels", "test_labels")
        return torch.empty(len(self), dtype=torch.int64, device="cpu") if is_labels else other


class FashionMNIST(MNIST): ...


class KMNIST(MNIST): ...


class EMNIST(MNIST):
    _class_count = None
    _counts = (None, None)

    def __init__(self, root: Any, split: str, **options: Any) -> None:
        super().__init__(root, **options)
        self._class_count = {
            "byclass": 62,
            "bymerge": 47,
            "balanced": 47,
            "digits": 10,
            "mnist": 10,
        }.get(split)


class CIFAR10(_Images):
    _image = ("RGB", 32, 32)
    _class_count = 10
    _counts = (10_000, 50_000)
    __init__ = MNIST.__init__

    def __getattr__(self, name: str) -> Any:
        other = super().__getattr__(name)
        if name == "data":
            return np.empty([len(self), 32, 32, 3], "uint8")
        return [some_int()] * some_int() if name == "targets" else other


class CIFAR100(CIFAR10):
    _class_count = 100


class FakeData(_Images):
    def __init__(
        self,
        size: int = 1000,
        image_size: Any = (3, 224, 224),
        num_classes: int = 10,
        transform: Any = None,
        target_transform: Any = None,
        random_offset: int = 0,
    ) -> None:
        self._start(None, transform, target_transform, size)
        self._image = ({1: "L", 3: "RGB"}.get(image_size[0]), image_size[2], image_size[1])
        self._class_count = num_classes if surely(size >= 15 * num_classes) else None


class CelebA(_Images):
    _image = ("RGB", 178, 218)

    def __init__(
        self,
        root: Any,
        split: str = "train",
        target_type: Any = "attr",
        transform: Any = None,
        target_transform: Any = None,
        download: bool = False,
    ) -> None:
        self._start(root, transform, target_transform)
        self.target_type = target_type

    def _target(self) -> Any:
        return (
            torch.empty(40, dtype=torch.int64)
            if surely(self.target_type == "attr")
            else some_value()
        )


class ImageFolder(_Images):
    def __init__(
        self,
        root: Any,
        transform: Any = None,
        target_transform: Any = None,
        loader: Any = None,
        is_valid_file: Any = None,
        allow_empty: bool = False,
    ) -> None:
        self._start(root, transform, target_transform)
        self.loader = loader
        self.classes, self._gap = _data.classes_under(root)
        if surely(hasattr(type(self), "find_classes")) or not surely(not allow_empty):
            self.classes = some_value()
        self._class_count = len(self.classes)

    def _picture(self) -> Any:
        return Image("RGB") if self.loader is None else self.loader(some_text())


def _dataset(
    image: Any = ("RGB", None, None), classes: Any = None, is_labelled: bool = True
) -> Any:
    class Images(_Images):
        _image, _class_count = image, classes

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options)
            # These choose other targets, other images, or none of the labels.
            self._is_plain = is_labelled and not any([name in options for name in _CHOOSING])
            self._has_all_classes = self._is_plain and surely(
                "unlabeled" not in str(options.get("split", args[1:2] and args[1]))
            )
            if "transforms" in options or "loader" in options:
                self.transform = some_value()

        def _target(self) -> Any:
            return some_int() if self._is_plain else some_value()

    return Images


_CHOOSING = ("target_type", "target_types", "transforms")

USPS = _dataset(("L", 16, 16), 10)
SVHN = _dataset(("RGB", 32, 32), 10)
STL10 = _dataset(("RGB", 96, 96), 10)
EuroSAT = _dataset(("RGB", 64, 64), 10)
Omniglot = _dataset(("L", 105, 105))
OxfordIIITPet = _dataset(classes=37)
GTSRB = _dataset(classes=43)
DTD = _dataset(classes=47)
Food101 = _dataset(classes=101)
Flowers102 = _dataset(classes=102)
ImageNet = LSUN = Places365 = StanfordCars = _dataset()
Caltech101 = Caltech256 = _dataset((None,))
CocoCaptions = CocoDetection = VOCDetection = VOCSegmentation = _dataset(is_labelled=False)
