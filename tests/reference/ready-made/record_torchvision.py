"""Records what torchvision's models hold and give, into torchvision.json."""

import hashlib
import json
import re
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torchvision import models
from torchvision.ops import StochasticDepth

HERE = Path(__file__).parent
MODELLED = "alexnet|convnext|densenet|efficientnet|mobilenet|resne|wide_resnet|vgg|vit"
NAMES = [name for name in models.list_models(models) if re.match(MODELLED, name)]
VARIANTS = [
    "resnet18(num_classes=7, norm_layer=lambda width: nn.GroupNorm(8, width))",
    "resnet18(replace_stride_with_dilation=[False, False, True])",
    "resnet50(replace_stride_with_dilation=[False, True, True], zero_init_residual=True)",
    "resnet50(groups=2, width_per_group=40)",
    "ResNet(models.resnet.Bottleneck, [1, 2, 1, 1], 10)",
    "DenseNet(12, (2, 3, 4), 24, num_classes=10)",
    "VGG(models.vgg.make_layers([8, 'M', 512], True), 3)",
    "alexnet(num_classes=2, dropout=0.1)",
    "mobilenet_v2(width_mult=0.35)",
    "mobilenet_v2(width_mult=1.4, num_classes=3)",
    "mobilenet_v3_large(width_mult=0.75)",
    "mobilenet_v3_small(width_mult=0.5, num_classes=3)",
    "efficientnet_b0(num_classes=4, dropout=0.3)",
    "convnext_tiny(num_classes=4)",
    "vit_b_32(image_size=64, num_classes=4)",
    "VisionTransformer(64, 8, 2, 4, 32, 48, num_classes=5)",
]
# Usual, odd, small, too small for some, grey, and without a batch.
INPUTS = [[2, 3, 224, 224], [1, 3, 97, 131], [2, 3, 64, 64], [2, 3, 29, 31], [2, 1, 64, 64]]
INPUTS += [[3, 64, 64]]


def digest(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]


def type_of(x: torch.Tensor) -> str:
    return f"{str(x.dtype).removeprefix('torch.')}[{','.join(map(str, x.shape))}]"


def state_of(model: nn.Module) -> dict[str, Any]:
    lines = [f"{key} {type_of(each)}" for key, each in model.state_dict().items()]
    return {"keys": len(lines), "state": digest(lines)}


def run(model: nn.Module, shape: list[int]) -> str | None:
    """A digest of each part's path, class and output. None if the model refuses the input."""
    lines: set[str] = set()

    def note(path: str, part: nn.Module, inputs: object, output: Any) -> None:
        first = output[0] if isinstance(output, tuple) else output
        lines.add(f"{path} {type(part).__name__} {type_of(first)}")

    hooks = [
        part.register_forward_hook(partial(note, path))
        for path, part in model.named_modules()
        if path and not isinstance(part, StochasticDepth)
    ]
    try:
        model(torch.empty(shape))
    except (AssertionError, RuntimeError, ValueError):
        return None
    finally:
        for hook in hooks:
            hook.remove()
    return digest(sorted(lines))


def record(call: str) -> dict[str, Any]:
    try:
        model = eval(f"models.{call}").eval()
    except NotImplementedError:
        return {"call": call}
    parameters = sum(each.numel() for each in model.parameters())
    runs = [run(model, shape) for shape in INPUTS]
    return {"call": call, "parameters": parameters, **state_of(model), "runs": runs}


def sides_of(name: str) -> dict[str, int]:
    members = models.get_model_weights(name).__members__
    return {key: each.transforms().crop_size[0] for key, each in members.items()}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with torch.device("meta"), torch.no_grad():
        rows = [record(call) for call in [f"{name}()" for name in NAMES] + VARIANTS]
    weights = {models.get_model_weights(name).__name__: sides_of(name) for name in NAMES}
    others = [name for name in models.list_models(models) if name not in NAMES]
    data = {"inputs": INPUTS, "models": rows, "weights": weights, "others": others}
    (HERE / "torchvision.json").write_text(json.dumps(data) + "\n")
