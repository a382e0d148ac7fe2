"""Each model is one layer that stands for all those below its top, and then the top's own."""

from typing import Any

import keras
from _checker import is_plain, lost, some_value, surely, unmodelled
from _keras import as_weight, is_symbolic, steps_between
from _tensors import dims, invalid, make, mismatch, size
from keras import layers
from keras._advice import expect_size
from keras._layer import InputLayer, Layer
from keras.applications._table import MODELS
from keras.config import _Shared
from tensorflow._tensor import tensor_of

# The sides for which these have weights, besides 224.
_OTHER_SIDES = dict(MobileNet=(128, 160, 192), MobileNetV2=(96, 128, 160, 192))


class Body(Layer):
    _input_axes = ("batch", "height", "width", "channels")
    _is_abridged = True
    _layers = _trained_weights = lost(
        some_value(), "The checker does not model the layers inside `keras.applications`."
    )

    def __init__(
        self, offset: int, inputs: int, outputs: int, parameters: int, normalizes: bool
    ) -> None:
        super().__init__(name="body")
        del self._trained_weights
        self._offset, self._inputs, self._outputs = offset, inputs, outputs
        self._normalizes = normalizes
        self._all_weights = as_weight(tensor_of([parameters]))

    def _output_for(self, x: Any) -> Any:
        # Subtracting a mean for each channel stretches a grey image to all of them.
        if not is_symbolic(x) and not (self._normalizes and size(x, -1) == 1):
            expect_size(self, x, -1, self._inputs, "channels")
        sides = [(side + self._offset) // 32 for side in dims(x)[1:3]]
        if surely(sides[0] < 1 or sides[1] < 1):
            least = 32 - self._offset
            mismatch("takes images of at least {} by {}, not {}", least, least, dims(x))
        return make(x, [size(x, 0), *sides, self._outputs], self.compute_dtype)


class Functional(keras.Model): ...


def _input_shape(title: str, shape: Any, has_top: bool, is_trained: bool) -> Any:
    usual, least = MODELS[title][:2]
    if shape is None:
        side = usual if has_top else None
        return side, side, 3
    if surely(len(shape) != 3):
        invalid("takes an `input_shape` of height, width and channels, not {}", shape)
    height, width, channels = shape
    if surely(any(side is not None and side < least for side in (height, width))):
        mismatch("takes images of at least {} by {}, not {}", least, least, shape)
    if has_top and usual:
        usual = height if height in _OTHER_SIDES.get(title, ()) else usual
        if surely(is_trained and (height != usual or width != usual)):
            advice = "For another size, pass `include_top=False`, and add a top of your own."
            mismatch("has a pretrained top for {} by {}, not {}", usual, usual, shape, help=advice)
        if surely(height is None or width is None):
            invalid("needs a height and a width for its top, not {}", shape)
    return height, width, channels


def _input_of(shape: Any) -> Any:
    layer = InputLayer(shape)
    layer._declared_by = (layer, "input_shape", None)
    return layer.output


def _add_top(title: str, x: Any, widths: Any, classes: int, activation: Any) -> Any:
    kind = layers.Flatten if title.startswith("VGG") else layers.GlobalAveragePooling2D
    x = kind(name="pool")(x)
    for number, width in enumerate(widths, 1):
        x = layers.Dense(width, name=f"fc{number}")(x)
    return layers.Dense(classes, activation, name="predictions")(x)


def _builder(title: str) -> Any:
    def build(
        *,
        include_top: bool = True,
        weights: Any = "imagenet",
        input_tensor: Any = None,
        input_shape: Any = None,
        pooling: Any = None,
        classes: int = 1000,
        classifier_activation: Any = "softmax",
        name: Any = None,
        alpha: float = 1,
        dropout: Any = None,
        dropout_rate: Any = None,
        include_preprocessing: bool = True,
    ) -> Any:
        key, is_trained = title if alpha == 1 else (title, alpha), weights == "imagenet"
        if surely(is_trained and key not in MODELS):
            invalid("has no pretrained weights for this `alpha`")
        if surely(is_trained and include_top and classes != 1000):
            advice = "Pass `include_top=False`, and add a top of your own."
            invalid("has a pretrained top for 1000 classes, not {}", classes, help=advice)
        if title.startswith("MobileNetV3") and input_shape is None and is_symbolic(input_tensor):
            input_shape = dims(input_tensor)[1:]
        shape = _input_shape(title, input_shape, include_top, is_trained)
        image = _input_of(shape) if input_tensor is None else input_tensor
        # NASNet chooses its layers by comparing sizes, which goes wrong for None.
        is_broken = title.startswith("NAS") and not is_plain(size(image, 1))
        if is_broken or not surely(key in MODELS and is_symbolic(image)):
            return unmodelled()
        channels = size(image, -1)
        has_means = include_preprocessing and title.startswith(("ConvNeXt", "EfficientNetV2B"))
        if surely(has_means and shape[2] == 3 != channels):
            mismatch("normalizes 3 channels, unless `input_shape` has {}", channels)
        if surely(is_trained and channels != 3):
            mismatch("has pretrained weights for 3 channels, not {}", dims(image)[1:])
        _, _, offset, widths, count, per_channel, *names = MODELS[key]
        count += (channels - 3) * per_channel
        normalizes = title.startswith("EfficientNetB") or (has_means and shape[2] == 3)
        x = Body(offset, channels, widths[0], count, normalizes)(image)
        if include_top:
            x = _add_top(title, x, widths[1:], classes, classifier_activation)
        elif pooling in ("avg", "max"):
            x = layers.GlobalAveragePooling2D(name="pool")(x)
        starts = [step[0] for step in steps_between([], image) or some_value()]
        inputs = [each.output for each in starts if isinstance(each, InputLayer)]
        has_own_side = not is_trained or shape[0] == shape[1] in _OTHER_SIDES.get(title, ())
        name = name or [*names, title.lower()][0].replace(
            "{}", str(shape[0] if has_own_side else 224)
        )
        return Functional(inputs[0] if len(inputs) == 1 else inputs, x, name=name)

    def build_by_position(*args: Any, **options: Any) -> Any:
        # After the first, the order of the parameters differs from model to model.
        if len(args) > 1 or _Shared.data_format != "channels_last":
            return unmodelled()
        first = "input_shape" if title.startswith(("Mobile", "NAS")) else "include_top"
        return build(**dict(zip([first], args)), **options)

    build_by_position.__name__ = title
    return build_by_position


def __getattr__(name: str) -> Any:
    return _builder(name) if name in MODELS else None
