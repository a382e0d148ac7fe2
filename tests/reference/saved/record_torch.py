"""Saves files with PyTorch, and records what it loads from them."""

import argparse
import collections
import dataclasses
import io
import sys
import unittest.mock
import zipfile

import numpy as np
import torch
from common import fresh_folder, row_of_array, save
from huggingface_hub import save_torch_state_dict
from torch import nn

FOLDER = fresh_folder("torch")
DTYPES = """bool uint8 int8 int16 int32 int64 uint16 uint32 uint64 float16 bfloat16 float32 float64
    complex64 complex128 float8_e4m3fn float8_e4m3fnuz float8_e5m2 float8_e5m2fnuz float8_e8m0fnu"""
files = {}
torch.manual_seed(0)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Conv2d(1, 2, 2), nn.BatchNorm2d(2), nn.ReLU())
        self.head = nn.Linear(2, 3, bias=False)
        self.again = self.head
        self.register_buffer("kept", torch.arange(2))
        self.register_buffer("passing", torch.ones(1), persistent=False)

    def forward(self, x):
        return self.head(self.body(x).mean((2, 3)))


class Tagged(torch.Tensor):
    pass


@dataclasses.dataclass(slots=True)
class Slotted:
    mean: torch.Tensor
    count: int


def rows_of(value, name=""):
    def within(children):
        return [row for key, each in children for row in rows_of(each, f"{name}.{key}".lstrip("."))]

    if isinstance(value, torch.Tensor):
        flat = torch.empty(value.numel(), dtype=value.dtype).copy_(value.detach().reshape(-1))
        data = bytes(flat.view(torch.uint8).tolist()).hex() if value.numel() else ""
        return [[name, str(value.dtype).removeprefix("torch."), list(value.shape), data]]
    if isinstance(value, np.ndarray):
        return [row_of_array(name, value)]
    if isinstance(value, nn.Module):
        return within(value.state_dict().items())
    if isinstance(value, dict):
        return within(value.items())
    if isinstance(value, Slotted):
        return within([("mean", value.mean)])
    return within(enumerate(value)) if isinstance(value, (list, tuple)) else []


def record(name, value, **options):
    torch.save(value, FOLDER / name, **options)
    # PyTorch can't load what it saves with protocol 0.
    loaded = (
        value
        if options.get("pickle_protocol") == 0
        else torch.load(FOLDER / name, weights_only=False)
    )
    files[name] = {"tensors": rows_of(loaded)}


def views():
    base = torch.arange(24.0).reshape(2, 3, 4)
    return {
        "base": base,
        "permuted": base.permute(2, 0, 1),
        "sliced": base[1, 1:, ::2],
        "expanded": base[0, :, :1].expand(3, 5),
        "windows": base.flatten().unfold(0, 4, 3),
        "diagonal": base[0].diagonal(),
        "scalar": base[1, 2, 3],
        "empty": base[:, :0],
        "channels_last": torch.arange(24)
        .to(torch.int16)
        .reshape(1, 2, 3, 4)
        .to(memory_format=torch.channels_last),
        "complex": torch.randn(2, 3, dtype=torch.complex128).T,
        "bytes": torch.arange(6, dtype=torch.uint8).reshape(2, 3).T,
    }


def training():
    net = Net()
    optimizer = torch.optim.Adam(net.head.parameters(), lr=0.25)
    net(torch.randn(2, 1, 3, 3)).sum().backward()
    optimizer.step()
    return {
        "epoch": 3,
        "seed": 2**63 + 1,
        "title": "naïve \\ 模型\n😀",
        "best": np.float32(0.5),
        "losses": [1.5, float("inf"), -2],
        "done": False,
        "parent": None,
        "args": argparse.Namespace(lr=0.25, device=torch.device("cpu"), dtype=torch.float16),
        "shape": torch.Size([2, 3]),
        "model": net.head.state_dict(),
        "optimizer": optimizer.state_dict(),
        "history": collections.defaultdict(list, {7: [torch.ones(1)]}),
        "mean": np.arange(6, dtype=">i4").reshape(2, 3),
        "columns": np.asfortranarray(np.arange(200.0, 206.0).reshape(2, 3)),
    }


small = {each: (torch.rand(2, 3) * 4).to(getattr(torch, each)) for each in DTYPES.split()}
record("dtypes.pt", small)
record("views.pt", views())
record("views-legacy.pt", views(), _use_new_zipfile_serialization=False)
for protocol in range(6):
    record(f"training-{protocol}.ckpt", training(), pickle_protocol=protocol)
    legacy = {"_use_new_zipfile_serialization": False, "pickle_protocol": protocol}
    record(f"training-{protocol}-legacy.ckpt", training(), **legacy)
record("module.pth", Net())
record("module-1.pth", Net(), pickle_protocol=1)
# The older format would also keep each class's source and path.
with unittest.mock.patch(
    "torch.serialization.get_source_lines_and_file", return_value=(["pass"], 0, "net.py")
):
    record("module-legacy.pth", Net(), _use_new_zipfile_serialization=False)
record("traced.pth", torch.fx.symbolic_trace(nn.Sequential(nn.Linear(2, 1))))
record("tensor.pt", torch.randn(2, 2))
record(
    "wrapped.pt",
    [nn.Parameter(torch.randn(2)), torch.randn(2).as_subclass(Tagged), Slotted(torch.ones(1), 2)],
)
with unittest.mock.patch.object(sys, "byteorder", "big"):
    torch.save(
        {"w": torch.randn(2, 3).T, "z": torch.randn(2, dtype=torch.complex64)},
        FOLDER / "big-endian.pt",
    )
files["big-endian.pt"] = {"tensors": rows_of(torch.load(FOLDER / "big-endian.pt"))}

traced = torch.jit.trace(Net().body.eval(), torch.randn(1, 1, 3, 3))
torch.jit.save(traced, whole := io.BytesIO())
# Zipped again, as people do, and without the traces that name local paths.
with (
    zipfile.ZipFile(whole) as old,
    zipfile.ZipFile(FOLDER / "script.pt", "w", zipfile.ZIP_DEFLATED) as new,
):
    for member in old.namelist():
        if not member.endswith(".debug_pkl"):
            new.writestr(member, old.read(member))
files["script.pt"] = {"tensors": rows_of(torch.jit.load(FOLDER / "script.pt"))}

state = {"a": torch.randn(4), "b": torch.randn(4), "c": torch.randn(4)}
(FOLDER / "sharded").mkdir()
save_torch_state_dict(state, FOLDER / "sharded", max_shard_size=32, safe_serialization=False)
shards = sorted((FOLDER / "sharded").glob("*.bin"))
files["sharded"] = {"tensors": [row for shard in shards for row in rows_of(torch.load(shard))]}

odd = {
    "plain": torch.ones(1),
    "sparse": torch.eye(3).to_sparse(),
    "quantized": torch.quantize_per_tensor(torch.ones(2, 2), 0.5, 0, torch.qint8),
    "meta": torch.empty(4, 5, device="meta"),
    "conjugate": torch.ones(2, dtype=torch.complex64).conj(),
    "half_complex": torch.ones(2).half().view(torch.complex32),
    "words": np.array(["a", "bc"]),
    "float4": torch.tensor([[0x21, 0xF3]], dtype=torch.uint8).view(torch.float4_e2m1fn_x2),
}
odd["lazy"] = nn.UninitializedParameter()
odd["masked"] = np.ma.array([1.0], mask=[True])
odd["recurrent"] = torch.ao.quantization.quantize_dynamic(nn.Sequential(nn.LSTM(1, 1)))
odd["cells"] = {(0, 1): torch.ones(1), 0: torch.ones(1)}
torch.save(odd, FOLDER / "odd.pt")
save("torch", files)
