"""Record ranks.json: PyTorch's result type where some operands have no axes."""

import itertools

import torch
from common import arguments, attempt, versions, write_json

NAMES = (
    "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64 complex128"
).split()


def result_type(vector: str, scalar: str) -> str:
    x = torch.ones(2, dtype=getattr(torch, vector))
    y = torch.ones((), dtype=getattr(torch, scalar))
    return str(torch.result_type(x, y)).removeprefix("torch.")


def main() -> None:
    cases = [[a, b, attempt(result_type, a, b)] for a, b in itertools.product(NAMES, repeat=2)]
    columns = ["a vector's dtype", "a 0-d tensor's dtype", "result"]
    data = {"versions": versions("torch"), "columns": columns, "cases": cases}
    write_json(arguments(__doc__).out / "ranks.json", data)


if __name__ == "__main__":
    main()
