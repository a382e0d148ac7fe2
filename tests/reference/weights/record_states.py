"""Writes states.json: what PyTorch lists for each `model` in states.txt."""

import json
import re
from pathlib import Path

HERE = Path(__file__).parent
IMPORTS = "import copy, torch\nfrom collections import OrderedDict\nfrom torch import nn\n"


def listed(pairs) -> list[str]:
    return [
        f"{name} {str(each.dtype).removeprefix('torch.')}{list(each.shape)}" for name, each in pairs
    ]


def record(case: str) -> dict:
    title, code = case.split("\n", 1)
    source = IMPORTS + code.removeprefix("open: yes\n")
    scope = {}
    exec(source, scope)
    if code.startswith("open: yes"):
        return {"title": title, "source": source}
    model = scope["model"]
    return {
        "title": title,
        "source": source,
        "state_dict().items()": listed(model.state_dict().items()),
        "named_parameters()": listed(model.named_parameters()),
        "named_buffers()": listed(model.named_buffers()),
    }


cases = re.split(r"^### ", (HERE / "states.txt").read_text(), flags=re.M)[1:]
rows = ",\n".join(json.dumps(record(case)) for case in cases)
(HERE / "states.json").write_text(f"[\n{rows}\n]\n")
