"""Published weights, as in `ResNet50_Weights.DEFAULT`."""

from typing import Any

from _checker import some_float, some_text, some_value, surely
from _tensors import invalid
from torchvision.transforms import _Transform
from torchvision.transforms import functional as F


class Lookup(some_value()):  # pyrefly: ignore[invalid-inheritance]
    """A mapping of which only a look-up is modelled. Its unknown base makes the rest unknown."""

    def __init__(self, find: Any) -> None:
        self._find = find

    def __getitem__(self, key: str) -> Any:
        return self._find(key)


class ImageClassification(_Transform):
    mean = std = [some_float()] * 3

    def __init__(self, side: int) -> None:
        self.crop_size = [side]

    def forward(self, img: Any) -> Any:
        img = F.center_crop(img, self.crop_size)
        img = F.pil_to_tensor(img) if F._is_picture(img) else img
        return F.normalize(img.float(), self.mean, self.std)


class Weights:
    meta = Lookup(lambda key: [some_text()] * 1000 if key == "categories" else some_value())

    def __init__(self, model: str, side: int) -> None:
        self._model, self._side = model, side

    def transforms(self, crop_size: Any = None, **options: Any) -> Any:
        return ImageClassification(crop_size or self._side)


class WeightsEnum:
    def __init__(self, model: str, sides: dict[str, int]) -> None:
        members = {f"IMAGENET1K_{name}": Weights(model, side) for name, side in sides.items()}
        self._model, self._members = model, dict(members, DEFAULT=list(members.values())[0])

    def __getitem__(self, name: str) -> Any:
        name = name.replace(f"{self._model}_Weights.", "")
        if surely(name not in self._members):
            invalid('has no weights "{}", but only {}', name, ", ".join(self._members))
        return self._members[name]

    def __getattr__(self, name: str) -> Any:
        return self[name] if name == name.upper() else some_value()

    def __iter__(self) -> Any:
        return iter(list(self._members.values())[:-1])
