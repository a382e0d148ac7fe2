"""Runs each program with the real packages, and writes it out with the types that it gave.

    python record.py FOLDER [transformers|timm NAME…]

With `all` for a name, it tries every architecture or family, and leaves out those that don't run.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import programs
import torch

MOST_PARAMETERS = 200_000_000


def tensors_in(value: Any, code: str) -> Iterator[tuple[str, torch.Tensor]]:
    if isinstance(value, torch.Tensor):
        yield code, value
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from tensors_in(each, f"{code}[{key!r}]")
    elif isinstance(value, (list, tuple)):
        for index, each in enumerate(value):
            yield from tensors_in(each, f"{code}[{index}]")


def record(source: str) -> dict[str, Any]:
    """Each probe is a line to add to the program, with the type that it must assign."""
    scope: dict[str, Any] = {}
    with torch.device("meta"):
        exec(source[: source.index("\n", source.index("\nmodel =") + 1)], scope)
    if sum(each.numel() for each in scope["model"].parameters()) > MOST_PARAMETERS:
        raise MemoryError("it is not small")
    with torch.no_grad():
        exec(source, scope)
    weights = scope["model"].state_dict()
    found = [
        *tensors_in(scope["output"], "output"),
        *tensors_in(weights, "weights"),
        ("torch.empty(len(weights))", torch.empty(len(weights))),
    ]
    return {
        "source": source + "weights = model.state_dict()\n",
        "probes": [[code, str(x.dtype).removeprefix("torch."), [*x.shape]] for code, x in found],
    }


def every_name(package: str) -> list[str]:
    if package == "timm":
        import timm

        return [timm.list_models(module=each)[0] for each in timm.list_modules()]
    from transformers.models.auto.modeling_auto import MODEL_MAPPING_NAMES

    return list(MODEL_MAPPING_NAMES)


def main(folder: str, package: str = "", *names: str) -> None:
    usual = {"transformers": programs.ARCHITECTURES, "timm": programs.FAMILIES}
    for each in [package] if package else usual:
        Path(folder, each).mkdir(parents=True, exist_ok=True)
        for name in every_name(each) if names == ("all",) else names or usual[each]:
            try:
                runs = [record(source) for source in getattr(programs, f"{each}_programs")(name)]
                Path(folder, each, f"{name}.json").write_text(json.dumps(runs))
            except Exception as error:
                print(f"{name} does not run: {error!s:.200}")


main(*sys.argv[1:])
