"""Quantizes small weights with each scheme's own library, and records what that library decodes.

python record.py
"""

import json
import shutil
import zlib
from pathlib import Path

import schemes
import torch
from safetensors.torch import save_file

HERE = Path(__file__).parent


def main() -> None:
    shutil.rmtree(HERE / "checkpoints", ignore_errors=True)
    expected = {}
    for name, make in schemes.CASES.items():
        torch.manual_seed(zlib.crc32(name.encode()))
        case = make()
        folder = HERE / "checkpoints" / name
        folder.mkdir(parents=True)
        stored = {key: tensor.contiguous().clone() for key, tensor in case.stored.items()}
        save_file(stored, folder / "model.safetensors", {"format": "pt"})
        (folder / "config.json").write_text(json.dumps(case.config) + "\n")
        expected[f"{name}/{case.name}"] = case.weight.contiguous()
    save_file(expected, HERE / "expected.safetensors")


if __name__ == "__main__":
    main()
