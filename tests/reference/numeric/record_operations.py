"""Record operations.json: each framework's dtype for true division, comparisons and sums."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from common import Json, arguments, attempt, dtype, tables_of, versions, write_json
from record_promotion import SCALARS

INTEGERS = [f"{sign}int{bits}" for bits in (8, 16, 32, 64) for sign in ("", "u")]
FLOATS = ["bfloat16", "float16", "float32", "float64"]
TYPES = ["bool", *INTEGERS, *FLOATS, "complex64", "complex128"]
BINARY = {"divide": operator.truediv, "equal": operator.eq, "less": operator.lt}


def tabulate(source: str, make: Callable[[str], Any], run: Callable[..., Any], total: Any) -> Json:
    """`run(function, *operands)` gives a result's dtype. Two literals make no tensor."""
    made = {name: attempt(make, name) for name in TYPES}
    tensors = {name: value for name, value in made.items() if value is not None}
    operands = tensors | SCALARS

    def cell(function: Any, *names: str) -> str | None:
        found = attempt(run, function, *(operands[name] for name in names))
        return None if found is None else str(found).rpartition(".")[2]

    tables = {
        name: [[cell(function, a, b) for b in operands] for a in tensors]
        for name, function in BINARY.items()
    }
    sums = [cell(total, name) for name in tensors]
    return {"source": source, "operands": list(operands), **tables, "sum": sums}


def dtype_of(function: Any, *operands: Any) -> Any:
    return function(*operands).dtype


def ones(name: str) -> Any:
    return np.ones(1, dtype(name))


def numpy_tables() -> Json:
    return {"numpy": tabulate(versions("numpy", "ml_dtypes"), ones, dtype_of, np.sum)}


def array_api_tables() -> Json:
    import array_api_strict as xp

    def make(name: str) -> Any:
        return xp.ones(1, dtype=getattr(xp, name))

    return {"array-api": tabulate(f"array-api-strict {xp.__version__}", make, dtype_of, xp.sum)}


def torch_tables() -> Json:
    import torch

    def make(name: str) -> Any:
        return torch.ones(1, dtype=getattr(torch, name))

    return {"torch": tabulate(versions("torch"), make, dtype_of, torch.sum)}


def jax_tables(x64: bool) -> Json:
    import jax

    jax.config.update("jax_enable_x64", x64)

    def run(function: Any, *operands: Any) -> Any:
        return jax.eval_shape(function, *operands).dtype

    tables = tabulate(versions("jax"), lambda name: jax.device_put(ones(name)), run, jax.numpy.sum)
    return {"jax" if x64 else "jax-x32": tables}


def tensorflow_tables(mode: str) -> Json:
    import tensorflow as tf

    tf.get_logger().setLevel("ERROR")
    if mode:
        tf.experimental.numpy.experimental_enable_numpy_behavior(dtype_conversion_mode=mode)

    def run(function: Any, *operands: Any) -> str:
        return function(*operands).dtype.name

    tables = tabulate(versions("tensorflow"), lambda x: tf.constant(ones(x)), run, tf.reduce_sum)
    return {f"tensorflow-{mode}" if mode else "tensorflow": tables}


def main() -> None:
    args = arguments(__doc__, tf=True)
    frameworks = tables_of("record_operations", args.tf_python, ("", "all", "safe"))
    source = "; ".join(dict.fromkeys(entry.pop("source") for entry in frameworks.values()))
    write_json(args.out / "operations.json", {"source": source, "frameworks": frameworks})


if __name__ == "__main__":
    main()
