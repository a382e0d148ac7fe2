"""Records what NumPy and ml_dtypes store for a typed number, with every digit, and the error."""

import json
import warnings
from decimal import ROUND_HALF_UP, Context, Decimal
from pathlib import Path

import ml_dtypes
import numpy as np

FLOATS = ["float64", "float32", "float16", "bfloat16", "float8_e4m3fn", "float8_e5m2"]
FLOATS += ["float8_e4m3fnuz", "float8_e5m2fnuz", "float4_e2m1fn"]
INTEGERS = ["int64", "int32", "int16", "int8", "uint64", "uint16", "uint8", "int4", "uint4"]
TEXTS = [
    "0.1",
    "1e23",
    "1e400",
    "1e-400",
    "5e-324",
    "-300.7",
    "1.25",
    "3e-6",
    "0.30000000000000004",
]
TEXTS += ["65520", "-129", "9007199254740993"]
TEXTS += ["nan", "-nan", "inf", "-inf", "-0.0", "-1e-400"]

EXACT = Context(prec=2000)
THREE_FIGURES = Context(prec=3, rounding=ROUND_HALF_UP)


def figures(text: str, name: str, is_integer: bool) -> dict[str, str | None]:
    source = np.array(int(text) if is_integer else float(text))
    held = source.astype(getattr(ml_dtypes, name, name))
    stored = Decimal(float(held) if name in FLOATS else int(held))
    bits = (ml_dtypes.finfo if name in FLOATS else ml_dtypes.iinfo)(held.dtype).bits
    code = int.from_bytes(held.tobytes(), "little") % 2**bits
    typed = Decimal(text)
    error = EXACT.subtract(stored, typed) if stored.is_finite() and typed.is_finite() else None
    if not typed.is_finite() and (stored.is_nan() if typed.is_nan() else stored == typed):
        error = Decimal(0)
    return {
        "hex": f"0x{code:0{bits // 4}x}",
        "stored": "NaN" if stored.is_nan() else str(stored),
        "error": None if error is None else str(THREE_FIGURES.plus(error)),
    }


def record(text: str) -> dict[str, dict[str, str | None]]:
    is_integer = text.lstrip("-").isdigit()
    names = FLOATS + (INTEGERS if is_integer else [])
    if "nan" in text:
        # It has no NaN, and the libraries disagree on which zero to give.
        names.remove("float4_e2m1fn")
    return {name: figures(text, name, is_integer) for name in names}


warnings.simplefilter("ignore", RuntimeWarning)
lines = [f"{json.dumps(text)}: {json.dumps(record(text))}" for text in TEXTS]
Path(__file__).with_name("figures.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
