"""One small checkpoint for each scheme, made and decoded by the scheme's own library."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

import bitsandbytes as bnb
import compressed_tensors.quantization as ct
import mlx.core as mx
import numpy as np
import torch
from awq.modules.linear.gemm import WQLinear_GEMM
from awq.utils.packing_utils import dequantize_gemm
from compressed_tensors.compressors import compress_module, decompress_module
from compressed_tensors.compressors.pack_quantized.helpers import pack_to_int32, unpack_from_int32
from compressed_tensors.quantization.utils import calculate_qparams, generate_gparam
from gptqmodel.nn_modules.qlinear.torch import TorchLinear
from gptqmodel.quantization import QuantizeConfig
from gptqmodel.utils import model as gptq_formats
from modelopt.torch.quantization.qtensor import NVFP4QTensor
from torch import Tensor, nn
from transformers.integrations.finegrained_fp8 import Fp8Dequantize, Fp8Quantize
from transformers.integrations.mxfp4 import convert_moe_packed_tensors


@dataclass
class Case:
    stored: dict[str, Tensor]
    config: dict[str, Any]
    weight: Tensor
    """In the dtype that the library decodes to."""
    name: str = "fc.weight"


def weights(*shape: int) -> Tensor:
    """Each row and each column has its own size, so a misplaced scale shows."""
    sizes = (torch.rand(*shape[:-1], 1) + 0.2) * (torch.rand(shape[-1]) + 0.2)
    return torch.randn(shape) * sizes / 20


def linear(rows: int, columns: int) -> nn.Linear:
    layer = nn.Linear(columns, rows, bias=False)
    layer.weight.data = weights(rows, columns)
    return layer


def in_module(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {f"fc.{key}": tensor.detach() for key, tensor in tensors.items()}


def stating(method: str, **settings: object) -> dict[str, Any]:
    return {"quantization_config": {"quant_method": method, **settings}}


def by_group(weight: Tensor, groups: Tensor, bits: int) -> tuple[Tensor, Tensor]:
    """Scales and zero points that span each group. A few of the zero points are 0."""
    weight[::5] = weight[::5].abs()
    parts = torch.stack([weight[:, groups == group] for group in groups.unique()], 1)
    low, high = parts.amin(2).clamp(max=0), parts.amax(2)
    scales = ((high - low) / (2**bits - 1)).half().float()
    return scales, (-low / scales).round()


def fp8_blocks() -> Case:
    settings = {"weight_block_size": [8, 16]}
    quantizer = SimpleNamespace(quantization_config=SimpleNamespace(scale_fmt="float", **settings))
    stored = Fp8Quantize(quantizer).convert({"fc.weight": [weights(24, 32)]})
    decoded = Fp8Dequantize(quantizer).convert(dict(stored))["fc.weight"][0]
    return Case(stored, stating("fp8", **settings), decoded)


def compressed(rows: int = 12, columns: int = 64, **settings: object) -> Case:
    args = ct.QuantizationArgs(**settings)
    scheme = ct.QuantizationScheme(targets=["Linear"], weights=args)
    if args.num_bits == 8 and args.strategy != "group":
        scheme.input_activations = ct.QuantizationArgs(strategy="token", dynamic=True)
    layer = linear(rows, columns)
    ct.initialize_module_for_quantization(layer, scheme)
    height, width = args.block_structure or (1, args.group_size or columns)
    height = rows if args.strategy == "tensor" else height
    padded = nn.functional.pad(layer.weight.data, (0, -columns % width, 0, -rows % height))
    tiles = padded.unflatten(1, (-1, width)).unflatten(0, (-1, height))
    low, high = tiles.amin((1, 3)), tiles.amax((1, 3))
    outer = generate_gparam(low.min(), high.max()) if args.strategy == "tensor_group" else None
    scale, zero_point = calculate_qparams(low, high, args, outer)
    layer.weight_scale.data = scale.reshape(layer.weight_scale.shape).float()
    layer.weight_zero_point.data = zero_point.reshape(layer.weight_scale.shape)
    if outer is not None:
        layer.weight_global_scale.data = outer
    compress_module(layer)
    stored = in_module(layer.state_dict())
    decompress_module(layer)
    groups = {"group_0": scheme.model_dump(mode="json", exclude_none=True)}
    config = stating("compressed-tensors", format=scheme.format, config_groups=groups)
    return Case(stored, config, layer.weight.data)


def compressed_in_activation_order() -> Case:
    """The library no longer writes `weight_g_idx`, so this shuffles the columns of a case."""
    case = compressed(num_bits=4, strategy="group", group_size=16, symmetric=False)
    order = torch.randperm(64)
    codes = unpack_from_int32(case.stored["fc.weight_packed"], 4, case.weight.shape)
    case.stored["fc.weight_packed"] = pack_to_int32(codes[:, order], 4)
    case.stored["fc.weight_g_idx"] = (order // 16).int()
    case.weight = case.weight[:, order]
    return case


def gptq(bits: int, layout: str, desc_act: bool = False, group_size: int = 32) -> Case:
    settings = {"bits": bits, "group_size": group_size, "sym": False, "desc_act": desc_act}
    layer = linear(32, 64)
    groups = (torch.randperm(64) if desc_act else torch.arange(64)).int()
    groups //= 64 if group_size < 0 else group_size
    scales, zeros = by_group(layer.weight.data, groups, bits)
    packed = TorchLinear(in_features=64, out_features=32, **settings)
    packed.pack_original(layer, scales, zeros, groups)
    packed.post_init()
    decoded = packed.dequantize_weight().T
    if layout == "gptq":
        gptq_formats.convert_gptq_v2_to_v1_format_module(packed, QuantizeConfig(**settings))
    parts = {name: getattr(packed, name) for name in ["qweight", "qzeros", "scales", "g_idx"]}
    return Case(in_module(parts), stating("gptq", checkpoint_format=layout, **settings), decoded)


def awq() -> Case:
    layer = linear(32, 64)
    scales, zeros = by_group(layer.weight.data, torch.arange(64) // 32, 4)
    # It does not clamp the codes, so the weights must lie within their groups' ranges.
    layer.weight.data *= 0.9
    packed = WQLinear_GEMM.from_linear(layer, 4, 32, False, scales.T.half(), zeros.T)
    decoded = dequantize_gemm(packed.qweight, packed.qzeros, packed.scales, 4, 32).T
    config = stating("awq", bits=4, group_size=32, version="gemm", zero_point=True)
    return Case(in_module(packed.state_dict()), config, decoded)


def mxfp4() -> Case:
    """Its quantizer needs a GPU, so the bytes are random."""
    blocks = torch.randint(256, (2, 6, 2, 16), dtype=torch.uint8)
    scales = torch.randint(115, 125, (2, 6, 2), dtype=torch.uint8)
    stored = {"experts.down_proj_blocks": blocks, "experts.down_proj_scales": scales}
    decoded = convert_moe_packed_tensors(blocks, scales, dtype=torch.float32)
    return Case(stored, stating("mxfp4"), decoded, "experts.down_proj")


def modelopt_nvfp4() -> Case:
    packed, scale, outer = NVFP4QTensor.quantize(weights(12, 64), 16)
    decoded = packed.dequantize(scale=scale, double_scale=outer, block_sizes={-1: 16})
    stored = {"weight": packed._quantized_data, "weight_scale": scale, "weight_scale_2": outer}
    return Case(in_module(stored), stating("modelopt", quant_algo="NVFP4"), decoded)


def mlx(
    bits: int, group_size: int, mode: str = "affine", shape: tuple[int, ...] = (6, 128)
) -> Case:
    settings = {"group_size": group_size, "bits": bits, "mode": mode}
    parts = mx.quantize(mx.array(weights(*shape).numpy()), **settings)
    decoded = mx.dequantize(*parts, **settings, dtype=mx.float32)
    *tensors, weight = (torch.from_numpy(np.array(each)) for each in (*parts, decoded))
    stored = dict(zip(["weight", "scales", "biases"], tensors, strict=False))
    return Case(in_module(stored), {"quantization": settings}, weight)


def bnb_4bit(rows: int, columns: int, **settings: object) -> Case:
    layer = bnb.nn.Linear4bit(columns, rows, bias=False, **settings)
    layer.load_state_dict(linear(rows, columns).state_dict())
    layer.to("cpu")
    decoded = bnb.functional.dequantize_4bit(layer.weight.data, layer.weight.quant_state)
    config = stating("bitsandbytes", load_in_4bit=True)
    return Case(in_module(layer.state_dict()), config, decoded)


def bnb_int8() -> Case:
    layer = bnb.nn.Linear8bitLt(40, 12, bias=False, has_fp16_weights=False)
    layer.load_state_dict(linear(12, 40).state_dict())
    layer.to("cpu")
    decoded = bnb.functional.int8_vectorwise_dequant(layer.weight.data, layer.weight.SCB)
    config = stating("bitsandbytes", load_in_8bit=True)
    return Case(in_module(layer.state_dict()), config, decoded)


float8 = partial(compressed, type="float", num_bits=8)
float4 = partial(compressed, type="float", num_bits=4)
grouped = partial(compressed, strategy="group", group_size=32)

CASES: dict[str, Callable[[], Case]] = {
    "fp8-blocks": fp8_blocks,
    "compressed-fp8-tensor": partial(float8, strategy="tensor"),
    "compressed-fp8-channel": partial(float8, 16, 16, strategy="channel"),
    "compressed-fp8-partial-blocks": partial(
        float8, 12, 24, strategy="block", block_structure=[8, 16]
    ),
    "compressed-mxfp8": partial(float8, strategy="group", group_size=32, scale_dtype=torch.uint8),
    "compressed-int8": partial(compressed, num_bits=8, strategy="channel", symmetric=False),
    "compressed-3bit": partial(grouped, num_bits=3, symmetric=False),
    "compressed-4bit": partial(grouped, num_bits=4),
    "compressed-4bit-zero-points": partial(grouped, num_bits=4, symmetric=False),
    "compressed-4bit-ragged": partial(compressed, 5, 43, num_bits=4, strategy="channel"),
    "compressed-4bit-act-order": compressed_in_activation_order,
    "compressed-8bit": partial(grouped, num_bits=8, symmetric=False),
    "compressed-nvfp4": partial(
        float4, strategy="tensor_group", group_size=16, scale_dtype=torch.float8_e4m3fn
    ),
    "compressed-mxfp4": partial(float4, strategy="group", group_size=32, scale_dtype=torch.uint8),
    **{f"gptq-{bits}bit": partial(gptq, bits, "gptq") for bits in (2, 3, 4, 8)},
    "gptq-act-order": partial(gptq, 4, "gptq", desc_act=True),
    "gptq-by-channel": partial(gptq, 4, "gptq", group_size=-1),
    "gptq-v2": partial(gptq, 4, "gptq_v2"),
    "awq": awq,
    "mxfp4": mxfp4,
    "modelopt-nvfp4": modelopt_nvfp4,
    **{f"mlx-{bits}bit": partial(mlx, bits, 64) for bits in (2, 3, 4, 5, 6, 8)},
    "mlx-experts": partial(mlx, 4, 32, shape=(2, 3, 64)),
    "mlx-mxfp4": partial(mlx, 4, 32, "mxfp4"),
    "mlx-mxfp8": partial(mlx, 8, 32, "mxfp8"),
    "mlx-nvfp4": partial(mlx, 4, 16, "nvfp4"),
    "bnb-nf4": partial(bnb_4bit, 7, 45, quant_type="nf4", compress_statistics=False),
    "bnb-fp4": partial(bnb_4bit, 8, 64, quant_type="fp4", compress_statistics=False),
    # Over 256 blocks, so that their scales have two scales.
    "bnb-nf4-double": partial(bnb_4bit, 130, 128, quant_type="nf4"),
    "bnb-nf4-in-bfloat16": partial(bnb_4bit, 8, 64, quant_type="nf4", quant_storage=torch.bfloat16),
    "bnb-int8": bnb_int8,
}
