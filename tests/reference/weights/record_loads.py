"""Writes files/ and loads.json: seeded random programs that load them, and what PyTorch says."""

import argparse
import json
import os
import random
import re
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file, save_model

HERE = Path(__file__).parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE))
from net import Net  # noqa: E402

HEAD = """import copy, torch, safetensors.torch
from collections import OrderedDict
from torch import nn
from net import Net
"""
CHANGES = [
    "vocab=9", "width=6", "depth=1", "depth=3", "num_classes=10", "bias=False", "norm=False",
    "stats=False", "both_ways=True", "mask=False", "tied=True",
]  # fmt: skip
WRAPPERS = [""] * 8 + ["model = nn.DataParallel(model)", "model = torch.compile(model)"]
SOURCES = [
    'torch.load("plain.pt")',
    'torch.load("plain.pt", map_location="cpu")',
    'torch.load("old.pth")',
    'torch.load("uncounted.pt")',
    'torch.load("parallel.bin")',
    'torch.load("training.ckpt", weights_only=False)',
    'torch.load("training.ckpt", weights_only=False)["model"]',
    'torch.load("training.ckpt", weights_only=False).get("model")',
    'torch.load("training.ckpt", weights_only=False).pop("model")',
    'torch.load("whole.pt", weights_only=False).state_dict()',
    'safetensors.torch.load_file("tied.safetensors")',
    "Net().state_dict()",
    "torch.compile(Net()).state_dict()",
    'torch.save(Net(depth=3).state_dict(), "new.pt") or torch.load("new.pt")',
]
EDITS = [""] * 8 + [
    'state = {k.removeprefix("module."): v for k, v in state.items()}',
    'state = OrderedDict((k.replace("_orig_mod.", ""), v) for k, v in state.items())',
    'state = {k: v for k, v in state.items() if not k.startswith("fc.")}',
    'state = {k: v for k, v in state.items() if "num_batches" not in k}',
    'state = {"module." + k: v for k, v in state.items()}',
    'state = state["model"] if "model" in state else state',
    'state.pop("norm.num_batches_tracked", None)',
    'state.pop("fc.bias", None)',
    'state["extra"] = torch.ones(1)',
    'state["scale"] = torch.ones(1)',
    'state["fc.weight"] = torch.ones(5, 4, dtype=torch.float16)',
    'nn.modules.utils.consume_prefix_in_state_dict_if_present(state, "module.")',
    "own = model.state_dict()\n"
    "own.update({k: v for k, v in state.items() if k in own and v.shape == own[k].shape})\n"
    "state = own",
]


def write_files() -> None:
    state = Net().state_dict()
    torch.save(state, "plain.pt")
    old = {name: each for name, each in state.items() if "num_batches" not in name}
    torch.save(old, "old.pth", _use_new_zipfile_serialization=False)
    uncounted = Net().state_dict()
    del uncounted["norm.num_batches_tracked"]
    torch.save(uncounted, "uncounted.pt")
    torch.save(torch.nn.DataParallel(Net()).state_dict(), "parallel.bin")
    training = {
        "epoch": 3,
        "best.loss": 2.0,
        "sizes": [(2, 3), [4]],
        "args": argparse.Namespace(width=4, name="net"),
        "optimizer": torch.optim.SGD(Net().parameters()).state_dict(),
        "model": state,
    }
    torch.save(training, "training.ckpt")
    torch.save(Net(), "whole.pt")
    save_model(Net(tied=True), "tied.safetensors")
    names, places = list(state), {}
    os.makedirs("sharded", exist_ok=True)
    for number, part in enumerate((names[:8], names[8:]), 1):
        shard = f"model-{number:05}-of-00002.safetensors"
        save_file({name: state[name] for name in part}, f"sharded/{shard}")
        places |= dict.fromkeys(part, shard)
    Path("sharded/model.safetensors.index.json").write_text(json.dumps({"weight_map": places}))


def random_program(rng: random.Random) -> str:
    changes = {
        each.split("=")[0]: each for each in rng.sample(CHANGES, rng.choice([0, 0, 1, 1, 2]))
    }
    lines = [
        f"model = Net({', '.join(changes.values())})",
        rng.choice(WRAPPERS),
        f"state = {rng.choice(SOURCES)}",
        rng.choice(EDITS),
        f"keys = model.load_state_dict(state{rng.choice(['', '', ', strict=False'])})",
    ]
    return "\n".join(filter(None, lines))


def record(program: str) -> dict:
    scope = {}
    try:
        exec(HEAD + program, scope)
    except RuntimeError as error:
        lists = {
            kind: re.findall(r'"(.*?)"', "".join(re.findall(f"{kind} key.*", str(error), re.I)))
            for kind in ("missing", "unexpected")
        }
        resized = re.findall(r"size mismatch for (\S+):", str(error))
        return {"program": program, "raises": True, **lists, "resized": resized}
    missing, unexpected = scope["keys"]
    return {"program": program, "raises": False, "missing": missing, "unexpected": unexpected}


torch.manual_seed(0)
(HERE / "files").mkdir(exist_ok=True)
os.chdir(HERE / "files")
write_files()
rng = random.Random(int(os.environ.get("SEED", 0)))
cases = [record(random_program(rng)) for _ in range(int(os.environ.get("RUNS", 150)))]
os.remove("new.pt")
rows = ",\n".join(map(json.dumps, cases))
(HERE / "loads.json").write_text(f'{{"head": {json.dumps(HEAD)}, "cases": [\n{rows}\n]}}\n')
