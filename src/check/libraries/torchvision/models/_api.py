"""Finding a model or its weights by name."""

from typing import Any

import torchvision
from _checker import surely
from _tensors import invalid
from torchvision.models._catalogue import MODELS, _vit
from torchvision.models._weights import Lookup, Weights, WeightsEnum

_TITLES = {title.lower(): title for title in MODELS}


class _Builder:
    """Stands for a function such as `resnet18`."""

    __compares_by_identity__ = True

    def __init__(self, title: str) -> None:
        self._title, self.__name__ = title, title.lower()

    def __call__(
        self, weights: Any = None, progress: bool = True, *, pretrained: Any = False, **options: Any
    ) -> Any:
        title = self._title
        _, make, *arguments = MODELS[title]
        if isinstance(weights, str):
            weights = get_model_weights(title)[weights]
        if surely(isinstance(weights, Weights) and weights._model != title):
            invalid("is given the weights of {}", weights._model)
        trained_with = dict(num_classes=1000, width_mult=1)
        if make is _vit:
            side = trained_with["image_size"] = getattr(weights, "_side", 224)
            options.setdefault("image_size", side)
        for name, value in trained_with.items():
            if surely((weights or pretrained) and options.get(name, value) != value):
                advice = "Leave it out. For other classes, replace the model's last layer."
                message = "needs `{}` to be {} for its pretrained weights, not {}"
                invalid(message, name, value, options[name], help=advice)
        return make(*arguments, **options)


def __getattr__(name: str) -> Any:
    title = name.removesuffix("_Weights")
    if title != name and title in MODELS:
        return WeightsEnum(title, MODELS[title][0])
    return _Builder(_TITLES[name]) if name in _TITLES else None


def get_model_builder(name: str) -> Any:
    return getattr(torchvision.models, name.lower())


def get_model(name: str, **config: Any) -> Any:
    return get_model_builder(name)(**config)


def get_model_weights(name: str) -> Any:
    return getattr(torchvision.models, f"{_TITLES.get(name.lower(), name)}_Weights")


__dict__ = Lookup(lambda name: getattr(torchvision.models, name))
