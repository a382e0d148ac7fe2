"""Writes models with onnx and ONNX Runtime's quantizers, and records what they make of them."""

import types

import numpy as np
import onnx
import onnxruntime
from common import fresh_folder, row_of_array, save
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantFormat, quantize_dynamic, quantize_static
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

FOLDER = fresh_folder("onnx")
TYPES = """BOOL UINT8 INT8 UINT16 INT16 UINT32 INT32 UINT64 INT64 FLOAT16 BFLOAT16 FLOAT DOUBLE
    COMPLEX64 COMPLEX128 FLOAT8E4M3FN FLOAT8E5M2FNUZ INT4 UINT4 FLOAT4E2M1"""
random = np.random.default_rng(0)
files = {}


def floats(*shape):
    return random.normal(size=shape).astype(np.float32)


def model_of(nodes, initializers, inputs=(), outputs=()):
    def info(name, shape):
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)

    inputs, outputs = ([info(*each) for each in dict(ports).items()] for ports in (inputs, outputs))
    graph = helper.make_graph(nodes, "main", inputs, outputs, initializers)
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=10, producer_name="sample")


def rows_in(graph):
    rows = [row_of_array(each.name, numpy_helper.to_array(each)) for each in graph.initializer]
    inner = [each.g for node in graph.node for each in node.attribute if each.HasField("g")]
    return rows + [row for each in inner for row in rows_in(each)]


def record(name, model, **options):
    if model:
        onnx.save(model, FOLDER / name, **options)
    files[name] = {"tensors": rows_in(onnx.load(FOLDER / name).graph)}


def run(name, feeds):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(FOLDER / name, options)
    return dict(zip((each.name for each in session.get_outputs()), session.run(None, feeds)))


def array_of(type_name, *shape):
    dtype = helper.tensor_dtype_to_np_dtype(getattr(TensorProto, type_name))
    values = random.integers(0 if type_name[0] == "U" else -6, 7, shape)
    wide = {"UINT64": 2**60, "INT64": 2**59, "UINT32": 2**29, "INT32": 2**28}.get(type_name, 1)
    return (values + 1j if "COMPLEX" in type_name else values * wide).astype(dtype)


arrays = {name: array_of(name, 3, 3) for name in TYPES.split()}
raw = [numpy_helper.from_array(array, name) for name, array in arrays.items()]
record("raw.onnx", model_of([], raw))
typed = [
    helper.make_tensor(name, getattr(TensorProto, name), a.shape, a) for name, a in arrays.items()
]
record("typed.onnx", model_of([], typed))


def branch(name, value):
    output = helper.make_tensor_value_info(name, TensorProto.FLOAT, [1])
    return helper.make_graph(
        [], name, [], [output], [numpy_helper.from_array(np.float32([value]), name)]
    )


def plain():
    weights = {"table": floats(6, 40), "w": floats(40, 3), "flag": np.array(True)}
    nodes = [
        helper.make_node("MatMul", ["x", "w"], ["y"]),
        helper.make_node(
            "If", ["flag"], ["z"], then_branch=branch("one", 1), else_branch=branch("two", 2)
        ),
    ]
    initializers = [numpy_helper.from_array(array, name) for name, array in weights.items()]
    model = model_of(nodes, initializers, {"x": ["batch", 40]}, {"y": ["batch", None], "z": None})
    helper.set_model_props(model, {"classes": "a,b,c"})
    return model


record("plain.onnx", plain())
(FOLDER / "external").mkdir()
record(
    "external/model.onnx",
    plain(),
    save_as_external_data=True,
    location="model.onnx_data",
    size_threshold=64,
)

# ONNX Runtime decodes each weight, as the output of its name in capitals.
LINEAR = {
    "whole": ("UINT8", [], {}),
    "rows": ("INT8", [4], {"axis": 0}),
    "columns": ("INT16", [5], {}),
    "blocks": ("INT4", [4, 3], {"axis": -1, "block_size": 2}),
    "bands": ("UINT4", [2, 5], {"axis": 0, "block_size": 3}),
    "eights": ("FLOAT8E4M3FN", [], {}),
    "sums": ("INT32", [], {}),
}
nodes, initializers = [], []
for name, (kind, grid, attributes) in LINEAR.items():
    parts = {name: array_of(kind, 4, 5), f"{name}.scale": np.asarray(abs(floats(*grid)))}
    if kind not in ("FLOAT8E4M3FN", "INT32"):
        parts[f"{name}.zero"] = np.asarray(array_of(kind, *grid))
    initializers += [numpy_helper.from_array(array, key) for key, array in parts.items()]
    nodes.append(helper.make_node("DequantizeLinear", list(parts), [name.upper()], **attributes))
nodes.insert(0, helper.make_node("Constant", [], ["whole.scale"], value=initializers.pop(1)))
record("linear.onnx", model_of(nodes, initializers, {}, {name.upper(): None for name in LINEAR}))
files["linear.onnx"]["weights"] = [
    row_of_array(k.lower(), v) for k, v in run("linear.onnx", {}).items()
]


def product():
    nodes = [helper.make_node("MatMul", ["x", "w"], ["y"])]
    return model_of(
        nodes, [numpy_helper.from_array(floats(40, 6), "w")], {"x": [40, 40]}, {"y": None}
    )


def record_product(name, model):
    """The product with an identity matrix is the weight."""
    record(name, model)
    files[name]["weights"] = [
        row_of_array("w", run(name, {"x": np.eye(40, dtype=np.float32)})["y"])
    ]


for bits, is_symmetric in [(4, True), (4, False), (8, False)]:
    quantizer = MatMulNBitsQuantizer(product(), bits=bits, block_size=16, is_symmetric=is_symmetric)
    quantizer.process()
    record_product(
        f"nbits-{bits}{'' if is_symmetric else '-zero-points'}.onnx", quantizer.model.model
    )

MatMulNBitsQuantizer(model := product(), bits=4, block_size=16, is_symmetric=False).process()
points = next(each for each in model.graph.initializer if "zero" in each.name)
points.CopyFrom(numpy_helper.from_array(8 + floats(6, 3), points.name))
record_product("nbits-float-zero-points.onnx", model)

quantize_dynamic(product(), FOLDER / "dynamic.onnx", per_channel=True)
record_product("dynamic.onnx", None)

# No output gives an LSTM's weights back, so these are the ones from before it was quantized.
originals = {"w": floats(2, 8, 3), "r": floats(2, 8, 2)}
nodes = [helper.make_node("LSTM", ["x", "w", "r"], ["y"], direction="bidirectional", hidden_size=2)]
for name, per_channel in [("lstm.onnx", False), ("lstm-by-unit.onnx", True)]:
    initializers = [numpy_helper.from_array(array, key) for key, array in originals.items()]
    model = model_of(nodes, initializers, {"x": [1, 1, 3]}, {"y": None})
    quantize_dynamic(model, FOLDER / name, per_channel=per_channel)
    record(name, None)
    files[name] |= {"weights": [row_of_array(*each) for each in originals.items()], "atol": 0.02}

originals = {"k": floats(3, 2, 1, 1), "kb": floats(3), "g": floats(4, 3), "gb": floats(4)}
nodes = [
    helper.make_node("Conv", ["x", "k", "kb"], ["map"]),
    helper.make_node("Flatten", ["map"], ["row"]),
    helper.make_node("Gemm", ["row", "g", "gb"], ["y"], transB=1),
]
initializers = [numpy_helper.from_array(array, key) for key, array in originals.items()]
feeds = iter([{"x": floats(1, 2, 1, 1)} for _ in range(8)])
quantize_static(
    model_of(nodes, initializers, {"x": [1, 2, 1, 1]}, {"y": None}),
    FOLDER / "static.onnx",
    types.SimpleNamespace(get_next=lambda: next(feeds, None)),
    QuantFormat.QOperator,
    per_channel=True,
)
record("static.onnx", None)
files["static.onnx"] |= {
    "weights": [row_of_array(*each) for each in originals.items()],
    "atol": 0.02,
}

initializers = [
    numpy_helper.from_array(floats(3, 40), "w"),
    numpy_helper.from_array(np.arange(3), "ids"),
]
model = model_of([helper.make_node("Gather", ["w", "ids"], ["y"])], initializers, {}, {"y": None})
quantizer = MatMulNBitsQuantizer(model, block_size=16, op_types_to_quantize=("Gather",))
quantizer.process()
record("gather.onnx", quantizer.model.model)
files["gather.onnx"]["weights"] = [row_of_array("w", run("gather.onnx", {})["y"])]

constant = numpy_helper.from_array(np.float32([1, 2]))
onnx.save(
    model_of([helper.make_node("Constant", [], ["w"], value=constant)], []),
    FOLDER / "constants.onnx",
)
save("onnx", files)
