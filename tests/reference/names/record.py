"""Records the public names of the real modules and types, into each library's real_names.txt.

python record.py LIBRARY…  (builtins, stdlib, einops, numpy, torch, torchvision, tensorflow, keras)
"""

import builtins
import inspect
import math
import pkgutil
import re
import sys
from pathlib import Path

LIBRARIES = Path(__file__).parents[3] / "src/check/libraries"
HEADING = "# The real library's names, from tests/reference/names/record.py."
Names = dict[str, set[str]]


def names_in(*owners: object) -> set[str]:
    """With the modules below them, which are attributes once anything has imported them."""
    below = [each for owner in owners for each in getattr(owner, "__path__", [])]
    names = [name for owner in owners for name in dir(owner)]
    names += [each.name for each in pkgutil.iter_modules(below)]
    return {name for name in names if name[0] != "_"}


def all_names_in(layer: object) -> set[str]:
    """Programs test a layer for private names of their own, so those that it has are listed too."""
    return {name for name in dir(layer) if not name.startswith("__")}


def by_own_names(*owners: object) -> Names:
    return {getattr(each, "__name__"): names_in(each) for each in owners}


def einops_names() -> Names:
    import einops

    return by_own_names(einops)


def numpy_names() -> Names:
    import numpy as np

    return by_own_names(np, np.linalg, np.random) | {"numpy.ndarray": names_in(np.ndarray)}


def example_of(layer: type) -> object:
    """None if it can't be made from small ints."""
    parameters = inspect.signature(layer).parameters.values()
    required = [p for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]
    try:
        return layer(*[2] * len(required))
    except (TypeError, ValueError, AttributeError):
        return None


def module_names() -> set[str]:
    """With what `torch.nn.utils` adds to a layer that it is given."""
    from torch import nn
    from torch.nn.utils import parametrizations, prune

    changes = [nn.utils.weight_norm, nn.utils.spectral_norm, parametrizations.weight_norm]
    changes += [lambda layer: prune.identity(prune.identity(layer, "weight"), "bias")]
    changed = names_in(*(change(nn.Linear(2, 2)) for change in changes))
    return all_names_in(nn.Module()) | (changed - names_in(nn.Linear(2, 2)))


def torch_names() -> Names:
    import torch
    from torch import nn

    names = by_own_names(torch, torch.linalg, torch.fft, nn, nn.functional, nn.init)
    names["torch.Module"] = module_names()
    source = "".join(path.read_text() for path in sorted((LIBRARIES / "torch/nn").glob("*.py")))
    # These get no list, and so may have any name. A recurrent layer's depend on its arguments, and
    # a wrapper's on what it wraps.
    unlisted = r"Module\b|RNN|GRU|LSTM|\w*DataParallel|OptimizedModule"
    for name in re.findall(rf"^class (?!{unlisted})([A-Z]\w+)\(", source, flags=re.M):
        layer = example_of(getattr(nn, name))
        if layer is not None:
            # Only what it adds to a Module. A list with no private name would allow any.
            names[f"torch.{name}"] = all_names_in(layer) - names["torch.Module"] | {"_version"}
    return names | {"torch.Tensor": names_in(torch.Tensor)}


def torchvision_names() -> Names:
    """Only what each kind of model adds to a Module."""
    from torch import nn
    from torchvision.models import get_model

    examples = "alexnet convnext_tiny densenet121 efficientnet_b0 mobilenet_v2 mobilenet_v3_small"
    models = [get_model(name) for name in f"{examples} resnet18 vgg11 vit_b_16".split()]
    return {
        f"torchvision.{type(model).__name__}": names_in(model) - names_in(nn.Module())
        for model in models
    }


def tensorflow_names() -> Names:
    import tensorflow as tf

    graph_tensor = tf.function(lambda: tf.zeros(1)).get_concrete_function().outputs[0]
    parts = "math nn linalg random bitwise".split()
    return {
        "tf": names_in(tf),
        **{f"tf.{name}": names_in(getattr(tf, name)) for name in parts},
        "tf.compat.v1": names_in(tf.compat.v1),
        "tf.Tensor": names_in(tf.constant(1), tf.Variable(1), graph_tensor),
    }


def keras_names() -> Names:
    import keras
    import tensorflow as tf

    return {
        f"keras.{name}": names_in(getattr(keras, name), getattr(tf.keras, name))
        for name in ["layers", "losses", "ops"]
    }


def transformers_names() -> Names:
    from transformers.utils import ModelOutput

    return {"transformers.ModelOutput": names_in(ModelOutput)}


RECORDERS = {
    "builtins": lambda: by_own_names(builtins, list, tuple, dict, set, str),
    "stdlib": lambda: by_own_names(math),
    "einops": einops_names,
    "numpy": numpy_names,
    "torch": torch_names,
    "torchvision": torchvision_names,
    "tensorflow": tensorflow_names,
    "keras": keras_names,
    "transformers": transformers_names,
}

if __name__ == "__main__":
    for library in sys.argv[1:]:
        lines = [f"{key}: {' '.join(sorted(names))}" for key, names in RECORDERS[library]().items()]
        (LIBRARIES / library / "real_names.txt").write_text("\n".join([HEADING, *lines, ""]))
