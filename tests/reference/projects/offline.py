"""Lets the real libraries make their pretrained models without a download."""

from importlib.util import find_spec


def _stand_in_for_torchvision() -> None:
    from torchvision import models

    def fresh_state(weights: models.WeightsEnum, **options: object) -> object:
        name = type(weights).__name__.removesuffix("_Weights")
        sizes = {"image_size": weights.meta["min_size"][0]} if name.startswith("ViT") else {}
        return models.get_model(name, **sizes).state_dict()

    models.WeightsEnum.get_state_dict = fresh_state
    models.densenet._load_state_dict = lambda model, weights, progress: model.load_state_dict(
        fresh_state(weights)
    )


def _stand_in_for_keras() -> None:
    import keras
    from keras.src.applications import imagenet_utils
    from keras.src.utils import file_utils

    load_weights = keras.Model.load_weights
    file_utils.get_file = lambda *args, **options: None
    keras.Model.load_weights = lambda self, path, **options: (
        path and load_weights(self, path, **options)
    )
    imagenet_utils.CLASS_INDEX = {str(number): ["id", "name"] for number in range(1000)}


def use_random_weights() -> None:
    if find_spec("torchvision"):
        _stand_in_for_torchvision()
    if find_spec("keras"):
        _stand_in_for_keras()
