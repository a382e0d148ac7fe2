"""Records what PyTorch makes of each row of rows.txt, with `meta` for a GPU: python record.py"""

import json
import warnings
from pathlib import Path

import torch

HERE = Path(__file__).parent
PRELUDE = (HERE / "prelude.txt").read_text().replace('"cuda"', '"meta"')


def answer_to(code: str) -> dict[str, object]:
    names: dict[str, object] = {}
    try:
        exec(PRELUDE + code, names)
    except (RuntimeError, TypeError, NotImplementedError) as error:
        return {"fails": True, "message": str(error).splitlines()[0][:100]}
    finally:
        torch.set_default_device(None)
        torch.set_grad_enabled(True)
    y = names.get("y")
    if not isinstance(y, torch.Tensor):
        return {"fails": False}
    return {"fails": False, "onGpu": y.is_meta, "needsGradient": y.requires_grad}


def row_of(line: str) -> dict[str, object]:
    code, _, given = line.partition("  => ")
    if not given:
        return {"code": code, "recorded": True, **answer_to(code)}
    return {"code": code, "recorded": False, "fails": given == "fails"}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    lines = (HERE / "rows.txt").read_text().splitlines()
    rows = [json.dumps(row_of(line)) for line in lines if line and not line.startswith("#")]
    (HERE / "answers.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")
