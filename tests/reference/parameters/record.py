"""Records the real parameters of each function that the checker lists. Build the package first.

python record.py torch        (also NumPy and einops)
python record.py tensorflow   (also Keras)

Each name has a list of overloads, written as in Python but without defaults. A function whose
signature cannot be had has none.
"""

import inspect
import json
import re
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
# By the usual spelling's first word.
MODULES = {
    "torch": {
        "torch": "torch",
        "nn": "torch.nn",
        "F": "torch.nn.functional",
        "np": "numpy",
        "einops": "einops",
    },
    "tensorflow": {"tf": "tensorflow", "keras": "keras"},
}


def listed_names() -> list[str]:
    script = 'require("tensorspec/check").listFunctions().flatMap((f) => f.names).join(" ")'
    return subprocess.check_output(["node", "-p", script], cwd=HERE, text=True).split()


def written(signature: inspect.Signature) -> str:
    bare = [
        each.replace(default=each.empty, annotation=each.empty)
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1]


def aten_overloads(name: str) -> list[str]:
    """PyTorch's functions in C++ have only schemas, in which `input` is called `self`."""
    import torch

    overloads = []
    for schema in torch._C._jit_get_schemas_for_operator(f"aten::{name}"):
        # The others exist only in TorchScript.
        if torch._C._dispatch_has_kernel(f"{schema.name}.{schema.overload_name}".rstrip(".")):
            names = [each.name for each in schema.arguments if not each.kwarg_only]
            keywords = [each.name for each in schema.arguments if each.kwarg_only]
            names = ["input" if each == "self" else each for each in names]
            overloads.append(", ".join([*names, "*", *keywords] if keywords else names))
    return sorted(set(overloads))


def documented(function: object) -> list[str]:
    """The signature that a docstring starts with, if it does."""
    match = re.match(r"\s*\w+\((.*)\) ->", function.__doc__ or "")
    return [re.sub(r"[:=][^,]*", "", match[1])] if match else []


def overloads_of(function: object) -> list[str]:
    if inspect.isbuiltin(function) and (function.__module__ or "").startswith("torch"):
        return aten_overloads(function.__name__) or documented(function)
    try:
        return [written(inspect.signature(function))]
    except (TypeError, ValueError):
        return []


def main(library: str) -> None:
    recorded = {}
    for name in sorted(listed_names()):
        if name.partition(".")[0] in MODULES[library]:
            first, *path, last = name.split(".")
            owner = reduce(getattr, path, import_module(MODULES[library][first]))
            recorded[name] = overloads_of(getattr(owner, last, None))
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in recorded.items()]
    (HERE / f"{library}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(sys.argv[1])
