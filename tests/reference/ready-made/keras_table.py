"""Measures each of Keras's applications, and writes the checker's table of them."""

import re
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import keras

TABLE = Path(__file__).parents[3] / "src/check/libraries/keras/applications/_table.py"
HEADING = '''"""Keras's applications, from tests/reference/ready-made/keras_table.py."""

from typing import Any

# For each model, and each `alpha` that has pretrained weights:
# - the side of its usual image, and the least that it accepts;
# - an offset, such that its last map has a side of `(side + offset) // 32`;
# - that map's channels, and then the widths of the hidden layers in its top;
# - its parameters without the top, and how many more each channel of the image adds;
# - its name, unless that is its function's in lower case. `{}` is for the image's height.
MODELS: dict[Any, Any] = {
'''
ALPHAS = {
    "MobileNet": [0.25, 0.5, 0.75],
    "MobileNetV2": [0.35, 0.5, 0.75, 1.3, 1.4],
    "MobileNetV3Large": [0.75],
    "MobileNetV3Small": [0.75],
}
NAMES = sorted(name for name in dir(keras.applications) if name[0].isupper())


def least_side(build: Callable[..., keras.Model]) -> int:
    try:
        build(include_top=False, input_shape=(1, 1, 3))
    except ValueError as error:
        return int(re.findall(r"at least (\d+)x", str(error))[0])
    raise AssertionError("It takes any size.")


def offset_of(build: Callable[..., keras.Model]) -> int:
    """Finds the least side that gives a map of 8."""
    low, high = 223, 320
    while high - low > 1:
        rows, columns = low + (high - low) // 3, high - max(1, (high - low) // 3)
        body = build(include_top=False, input_shape=(rows, columns, 3))
        for side, mapped in zip((rows, columns), body.output_shape[1:]):
            low, high = (low, min(high, side)) if mapped >= 8 else (max(low, side), high)
    return 8 * 32 - high


def row_for(name: str, **options: float) -> tuple[object, ...]:
    def build(**more: object) -> keras.Model:
        return getattr(keras.applications, name)(weights=None, **options, **more)

    whole, body = build(), build(include_top=False, input_shape=(224, 224, 3))
    top = [each for each in whole.weights if each.name == "kernel"]
    top = top[sum(each.name == "kernel" for each in body.weights) :]
    count = body.count_params()
    per_channel = build(include_top=False, input_shape=(224, 224, 4)).count_params() - count
    widths = [body.output_shape[-1], *[each.shape[-1] for each in top[:-1]]]
    own_name = [] if body.name == name.lower() else [body.name.replace("224", "{}")]
    sides = whole.input_shape[1], least_side(build), offset_of(build)
    return (*sides, widths, count, per_channel, *own_name)


def lines() -> Iterator[str]:
    for name in NAMES:
        yield f"    {name!r}: {row_for(name)},\n"
        for alpha in ALPHAS.get(name, []):
            yield f"    {(name, alpha)}: {row_for(name, alpha=alpha)},\n"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    # In this scope, weights get no values.
    with keras.StatelessScope(initialize_variables=False):
        TABLE.write_text(HEADING + "".join(lines()).replace("'", '"') + "}\n")
