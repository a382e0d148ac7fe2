"""Record additions.json: the dtype of a real `a + b`, for every pair of each framework's dtypes."""

import sys
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from common import (
    NUMERIC,
    QUANTIZED,
    Json,
    arguments,
    attempt,
    call_in,
    dtype,
    versions,
    write_json,
)
from record_promotion import SCALARS

TYPES = [*NUMERIC, *QUANTIZED, "string", "variant", "resource"]


def tabulate(source: str, make: Callable[[str], Any], name_of: Callable[[Any], str]) -> Json:
    """A row for each dtype that `make` can make. Two literals make no tensor."""
    made = {name: attempt(make, name) for name in TYPES}
    tensors = {name: value for name, value in made.items() if value is not None}
    operands = tensors | SCALARS

    def add(a: Any, b: Any) -> str:
        return name_of((a + b).dtype)

    table = [[attempt(add, a, b) for b in operands.values()] for a in tensors.values()]
    return {"source": source, "operands": list(operands), "table": table}


def last_part(kind: Any) -> str:
    return str(kind).rpartition(".")[2]


def ones(name: str) -> Any:
    return np.ones(1, dtype(name)) if name in NUMERIC else None


def numpy_tables() -> Json:
    def make(name: str) -> Any:
        return np.array(["a"], np.dtypes.StringDType()) if name == "string" else ones(name)

    def name_of(kind: Any) -> str:
        return "string" if kind.kind == "T" else kind.name

    return {"numpy": tabulate(versions("numpy", "ml_dtypes"), make, name_of)}


def array_api_tables() -> Json:
    import array_api_strict as xp

    def make(name: str) -> Any:
        return xp.ones(1, dtype=getattr(xp, name))

    return {"array-api": tabulate(f"array-api-strict {xp.__version__}", make, last_part)}


def torch_tables() -> Json:
    import torch

    def make(name: str) -> Any:
        if name in QUANTIZED:
            return torch.quantize_per_tensor(torch.ones(1), 1, 0, getattr(torch, name))
        return torch.empty(1, dtype=getattr(torch, name))

    return {"torch": tabulate(versions("torch"), make, last_part)}


def jax_tables(x64: bool) -> Json:
    import jax

    jax.config.update("jax_enable_x64", x64)

    def make(name: str) -> Any:
        return None if name not in NUMERIC or "float6_" in name else jax.device_put(ones(name))

    return {"jax" if x64 else "jax-x32": tabulate(versions("jax"), make, str)}


def tensorflow_tables(mode: str) -> Json:
    import tensorflow as tf

    tf.get_logger().setLevel("ERROR")
    if mode:
        tf.experimental.numpy.experimental_enable_numpy_behavior(dtype_conversion_mode=mode)
    opaque = {
        "string": tf.constant(["a"]),
        "variant": tf.raw_ops.OptionalNone(),
        "resource": tf.Variable(1.0).handle,
    }

    def make(name: str) -> Any:
        if name in opaque:
            return opaque[name]
        return tf.constant(ones(name.removeprefix("q")), tf.as_dtype(name))

    tables = tabulate(versions("tensorflow"), make, lambda kind: kind.name)
    return {f"tensorflow-{mode}" if mode else "tensorflow": tables}


def main() -> None:
    args = arguments(__doc__, tf=True)
    warnings.simplefilter("ignore")
    frameworks: Json = {}
    for mode in ("", "all", "safe"):
        frameworks |= call_in(args.tf_python, "record_additions", "tensorflow_tables", mode)
    for x64 in (True, False):
        frameworks |= call_in(sys.executable, "record_additions", "jax_tables", x64)
    frameworks |= numpy_tables() | torch_tables() | array_api_tables()
    source = "; ".join(dict.fromkeys(entry.pop("source") for entry in frameworks.values()))
    write_json(args.out / "additions.json", {"source": source, "frameworks": frameworks})


if __name__ == "__main__":
    main()
