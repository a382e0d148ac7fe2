"""Records what Keras's applications give, or that they refuse, into keras.json."""

import json
import sys
import warnings
from pathlib import Path
from typing import Any

import keras

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "projects"))
NAMES = sorted(name for name in dir(keras.applications) if name[0].isupper())
# None of these sizes is one that the checker's table was measured at.
FOR_EACH = [
    "",
    "include_top=False, input_shape=(139, 160, 3)",
    "weights=None, input_shape=(97, 129, 1), classes=7",
]
ONE_OF_EACH_FAMILY = """ConvNeXtTiny DenseNet121 EfficientNetB0 EfficientNetV2B0 InceptionResNetV2
    InceptionV3 MobileNet MobileNetV2 MobileNetV3Small NASNetMobile ResNet50 ResNet50V2 VGG16
    Xception""".split()
FOR_EACH_FAMILY = [
    "include_top=False",
    "include_top=False, pooling='avg', input_shape=[75, 107, 3]",
    "include_top=False, pooling='max', input_shape=(None, 100, 3), classes=3",
    "include_top=False, pooling='mean', input_shape=(32, 33, 3)",
    "include_top=False, input_shape=(31, 64, 3)",
    "include_top=False, input_shape=(71, 74, 3)",
    "include_top=False, input_shape=(96, 96, 1)",
    "include_top=False, input_shape=(96, 96)",
    "include_top=False, input_tensor=keras.Input((95, 190, 3))",
    "weights=None, include_top=False, input_tensor=keras.Input((20, 20, 5))",
    "weights=None, input_shape=(None, None, 3)",
    "input_shape=(160, 160, 3)",
    "classes=10",
]
OTHERS = [
    *[f"MobileNet(alpha={alpha})" for alpha in (0.25, 0.5, 0.75, 1.0, 0.35)],
    *[f"MobileNetV2((96, 96, 3), alpha={alpha})" for alpha in (0.35, 0.5, 0.75, 1.3, 1.4, 0.25)],
    *[f"MobileNetV3{size}(alpha={alpha})" for size in ("Small", "Large") for alpha in (0.75, 0.5)],
    "VGG16(False, name='base')",
    "NASNetMobile((224, 224, 3))",
    "ConvNeXtTiny(include_preprocessing=False)",
    "EfficientNetV2B0(include_preprocessing=False)",
    "MobileNetV3Small(include_preprocessing=False, dropout_rate=0)",
]
CALLS = [
    *[f"{name}({arguments})" for name in NAMES for arguments in FOR_EACH],
    *[f"{name}({arguments})" for name in ONE_OF_EACH_FAMILY for arguments in FOR_EACH_FAMILY],
    *OTHERS,
]
# This fails only as its weights are loaded, and the recording loads none.
CALLS.remove("MobileNetV3Small(include_top=False, input_shape=(96, 96, 1))")


def record(call: str) -> list[Any]:
    """The call, and then the model's name, input, output and count of parameters."""
    try:
        model = eval(f"keras.applications.{call}")
    except Exception:
        return [call]
    return [call, model.name, model.input_shape, model.output_shape, model.count_params()]


if __name__ == "__main__":
    from offline import use_random_weights

    use_random_weights()
    warnings.simplefilter("ignore")
    # In this scope, weights get no values.
    with keras.StatelessScope(initialize_variables=False):
        rows = [json.dumps(record(call)) for call in CALLS]
    (HERE / "keras.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")
