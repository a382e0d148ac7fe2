"""Record files.json: small files as NumPy and safetensors write them, with their values.

Run it with no arguments. With `--verify DIR`, it instead loads the files that
`WRITE_TO=DIR npm test -- files` leaves there, and compares them with the same values.
"""

import argparse
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import safetensors
import safetensors.torch
import torch

Json = dict[str, Any]

NATIVE = "bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 float16 float32 float64".split()
NATIVE += ["complex64", "complex128"]
OPAQUE = ["bfloat16", "float8_e4m3fn", "float8_e5m2", "int4", "float4_e2m1fn"]
TORCH_ONLY = "bfloat16 float8_e4m3fn float8_e4m3fnuz float8_e5m2 float8_e5m2fnuz".split()


def sample(name: str, shape: tuple[int, ...]) -> np.ndarray:
    values = np.arange(np.prod(shape, dtype=int)).reshape(shape) % 7 - (0 if "uint" in name else 2)
    if "complex" in name:
        values = values + 1j * (values + 1)
    return np.asarray(values).astype(getattr(ml_dtypes, name, name))


def numbers(array: np.ndarray) -> list[float]:
    """Row-major, as real and imaginary parts."""
    flat = array.flatten()
    wide = flat if np.iscomplexobj(flat) else flat.astype(np.float64)
    return wide.astype(np.complex128).view(np.float64).tolist()


def describe(array: np.ndarray) -> Json:
    return {"dtype": array.dtype.name, "shape": array.shape, "values": numbers(array)}


def npy_bytes(array: np.ndarray, version: int = 1) -> str:
    buffer = io.BytesIO()
    np.lib.format.write_array(buffer, array, version=(version, 0))
    return buffer.getvalue().hex()


def npy_cases() -> Iterator[Json]:
    def case(why: str, array: np.ndarray, version: int = 1) -> Json:
        opaque = array.dtype.name in OPAQUE
        return {"why": why, "opaque": opaque, "hex": npy_bytes(array, version), **describe(array)}

    for name in NATIVE + OPAQUE:
        yield case(name, sample(name, (2, 3)))
    for name in ["int16", "float16", "float32", "int64", "complex64", "complex128"]:
        array = sample(name, (2, 3, 4))
        swapped = array.astype(array.dtype.newbyteorder(">"))
        yield case(f"big-endian {name}", swapped)
        yield case(f"big-endian Fortran {name}", np.asfortranarray(swapped))
    yield case("Fortran bool", np.asfortranarray(sample("bool", (3, 1, 2))))
    yield case("0-d", sample("float64", ()))
    yield case("empty", sample("float32", (0, 3)))
    for version in (2, 3):
        yield case(f"version {version}", sample("int32", (5,)), version)


def descriptor_cases() -> Json:
    """The number 1, under descriptors that NumPy reads but never writes."""
    letters = [order + letter for letter in "bBhHiIlLqQefdFD" for order in "<>"]
    names = ["?", "|?", "f", "f4", "=f8", "float32", "float", "int", "uint8", "bool", "half"]
    return {
        descr: {"dtype": np.dtype(descr).name, "hex": np.ones((), descr).tobytes().hex()}
        for descr in letters + names
    }


def refused_cases() -> Json:
    arrays = {
        "pickled": np.array([None]),
        "structured": np.zeros(1, [("a", "i4"), ("b", "f4")]),
        "string": np.array(["ab"]),
        "long double": np.zeros(0, np.longdouble),
        "datetime": np.zeros(1, "M8[s]"),
    }
    return {why: npy_bytes(array) for why, array in arrays.items()}


def safetensors_samples() -> dict[str, np.ndarray]:
    arrays = {name: sample(name, (2, 3)) for name in NATIVE[:-1] + TORCH_ONLY}
    odd = {"__proto__": (), "größe/层.0": (0, 4), "7": (1,), 'a"b\\:': (3,)}
    return arrays | {name: sample("float32", shape) for name, shape in odd.items()}


def safetensors_case() -> Json:
    def to_torch(array: np.ndarray) -> torch.Tensor:
        wide = array if array.dtype.name in NATIVE else array.astype(np.float32)
        return torch.tensor(wide).to(getattr(torch, array.dtype.name))

    arrays = safetensors_samples()
    metadata = {"é": "☃"}
    data = safetensors.torch.save({k: to_torch(v) for k, v in arrays.items()}, metadata)
    tensors = [{"name": name, **describe(array)} for name, array in arrays.items()]
    return {"hex": data.hex(), "metadata": metadata, "tensors": tensors}


def verify(folder: Path) -> None:
    for index, case in enumerate(npy_cases()):
        loaded = np.load(folder / f"{index}.npy")
        if case["opaque"]:
            loaded = loaded.view(getattr(ml_dtypes, case["dtype"]))
        assert describe(loaded) == {key: case[key] for key in ("dtype", "shape", "values")}, case
    tensors = safetensors.torch.load_file(folder / "all.safetensors")
    for name, array in safetensors_samples().items():
        tensor = tensors[name]
        assert (tensor.dtype, tensor.shape) == (getattr(torch, array.dtype.name), array.shape), name
        wide = tensor if tensor.is_complex() else tensor.double()
        assert numbers(wide.numpy()) == numbers(array), name
    narrow = dict(safetensors.deserialize((folder / "narrow.safetensors").read_bytes()))
    assert {entry["dtype"] for entry in narrow.values()} == {"F4", "F6_E2M3", "F6_E3M2", "F8_E8M0"}
    print("NumPy and safetensors load every file as expected")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verify", type=Path)
    if folder := parser.parse_args().verify:
        return verify(folder)
    record = {
        "source": f"numpy {np.__version__}, safetensors {safetensors.__version__}",
        "npy": list(npy_cases()),
        "descriptors": descriptor_cases(),
        "refused": refused_cases(),
        "safetensors": safetensors_case(),
    }
    Path(__file__).with_name("files.json").write_text(json.dumps(record) + "\n")


if __name__ == "__main__":
    main()
