// What `dequantized` makes of layouts that the recordings lack: odd ones, large ones and foreign ones.

import { cast, castTensor, transpose } from "tensorspec";
import { dequantized, openTensors } from "tensorspec/files";
import { encodeBlocks } from "tensorspec/quant";
import { assertClose } from "tensorspec/testing";
import { ggufFile, tensorOf } from "../support/files";
import { recordedCheckpoint, recordedWeight, weightsOf } from "../support/quantized";

const lengthOf = (shape) => shape.reduce((a, b) => a * b, 1);
const ones = (dtype, ...shape) => tensorOf(Array(lengthOf(shape)).fill(1), dtype, shape);
const json = (value) => {
  const data = new TextEncoder().encode(JSON.stringify(value));
  return { dtype: "uint8", shape: [data.length], data };
};
const stating = (quant_method, settings) => ({
  quantization_config: { quant_method, ...settings },
});
const valuesOf = async (file, name = "fc.weight") => [...(await file.read(name)).data];

const FP8 = ones("float8_e4m3fn", 2, 2);
const HALF = tensorOf([0.5], "float32", []);

describe("FP8", () => {
  test.each([
    "weight_scale",
    "weight_scale_inv",
    "scale_weight",
    "qscale_weight",
    "weights_scaling_factor",
    "scale",
  ])("is multiplied by its %s", async (name) => {
    const file = await weightsOf({ tensors: { "fc.weight": FP8, [`fc.${name}`]: HALF } });
    expect([file.tensors.length, await valuesOf(file)]).toEqual([1, [0.5, 0.5, 0.5, 0.5]]);
  });

  test.each([
    { why: "a vector scales rows", shape: [2, 2], scales: [2], want: [1, 1, 2, 2] },
    { why: "a row scales columns", shape: [2, 2], scales: [1, 2], want: [1, 2, 1, 2] },
    { why: "a vector scales experts", shape: [2, 1, 2], scales: [2], want: [1, 1, 2, 2] },
    { why: "experts may share", shape: [2, 2, 1], scales: [1, 2, 1], want: [1, 2, 1, 2] },
    { why: "ModelOpt spaces its blocks", shape: [1, 4], scales: [1, 1, 2, 1], want: [1, 1, 2, 2] },
  ])("$why", async ({ shape, scales, want }) => {
    const tensors = {
      "fc.weight": ones("float8_e5m2", ...shape),
      "fc.weight_scale": tensorOf([1, 2], "bfloat16", scales),
    };
    expect(await valuesOf(await weightsOf({ tensors }))).toEqual(want);
  });

  test("blocks that could be 96 or 128 long need the config", async () => {
    const tensors = {
      "fc.weight": ones("float8_e4m3fn", 1, 192),
      "fc.weight_scale_inv": tensorOf([1, 2], "float32", [1, 2]),
    };
    await expect(weightsOf({ tensors })).toReject("unsupported-dtype", "how large");
    const file = await weightsOf({
      tensors,
      config: stating("fp8", { weight_block_size: [128, 128] }),
    });
    expect((await valuesOf(file)).indexOf(2)).toBe(128);
  });

  test("ComfyUI's marks go, and what describes activations stays", async () => {
    const file = await weightsOf({
      tensors: {
        "fc.weight": FP8,
        "fc.weight_scale": HALF,
        "fc.input_scale": HALF,
        "fc.bias": ones("float16", 2),
        "fc.comfy_quant": json({ format: "float8_e4m3fn" }),
      },
      metadata: {
        _quantization_metadata: '{"layers": {"fc": {"format": "float8_e4m3fn"}}}',
        by: "us",
      },
    });
    expect(file.tensors.map(({ name }) => name).sort()).toEqual([
      "fc.bias",
      "fc.input_scale",
      "fc.weight",
    ]);
    expect(file.metadata).toEqual({ by: "us" });
  });
});

test.each([
  ["gpt2", true],
  ["gpt_bigcode", false],
])("a c_attn of %s is turned as the model has it", async (model_type, isTransposed) => {
  for (const scheme of ["bnb-nf4", "gptq-act-order"]) {
    const { tensors, config } = await recordedCheckpoint(scheme);
    const renamed = Object.entries(tensors).map(([name, each]) => [
      name.replace("fc", "c_attn"),
      each,
    ]);
    const file = await weightsOf({
      tensors: Object.fromEntries(renamed),
      config: { ...config, model_type },
    });
    const { tensor } = await recordedWeight(scheme);
    const weight = await file.read("c_attn.weight", { as: tensor.dtype });
    assertClose(weight, isTransposed ? transpose(tensor) : tensor, { ulps: 0 });
  }
});

test("AWQ's scaled activation is folded into the layer after it, or else refused", async () => {
  const { tensors, config } = await recordedCheckpoint("awq");
  const withDivisors = (count) => {
    const divisors = tensorOf(Array.from({ length: count }, (_, i) => 2 ** (i % 3)));
    return weightsOf({ tensors: { ...tensors, "act.scales": divisors }, config });
  };
  const file = await withDivisors(64);
  const weight = await file.read("fc.weight");
  const scaledAgain = {
    ...weight,
    data: weight.data.map((value, i) => value * 2 ** ((i % 64) % 3)),
  };
  assertClose(castTensor(scaledAgain, "float16"), (await recordedWeight("awq")).tensor, {
    ulps: 0,
  });
  expect(file.tensors).toHaveLength(1);
  await expect(withDivisors(7)).toReject("unsupported-dtype", "act.scales");
});

describe("a weight of many chunks", () => {
  /** Repeats a tensor so many times along each axis. */
  function tiled({ dtype, shape, data }, times) {
    let result = { data, shape };
    for (let axis = shape.length - 1; axis >= 0; axis--) {
      const run = lengthOf(result.shape.slice(axis));
      const grown = new data.constructor(result.data.length * times[axis]);
      for (let i = 0; i < grown.length / run; i++) {
        const from = Math.floor(i / times[axis]) * run;
        grown.set(result.data.subarray(from, from + run), i * run);
      }
      result = { data: grown, shape: result.shape.with(axis, shape[axis] * times[axis]) };
    }
    return { dtype, ...result };
  }

  // Tiling all of a weight's parts tiles the weight. GPTQ's is large enough to need two passes.
  test.each([
    { scheme: "gptq-8bit", stored: [65, 131], weight: [131, 65] },
    { scheme: "gptq-3bit", stored: [19, 33], weight: [33, 19] },
    { scheme: "awq", stored: [19, 33], weight: [33, 19] },
    { scheme: "fp8-blocks", stored: [47, 33], weight: [47, 33] },
    { scheme: "modelopt-nvfp4", stored: [101, 17], weight: [101, 17] },
    { scheme: "mlx-3bit", stored: [201, 9], weight: [201, 9] },
    { scheme: "mxfp4", stored: [3, 101, 7, 1], weight: [3, 7, 101] },
  ])("of $scheme is whole", async ({ scheme, stored, weight }) => {
    const { tensors, config } = await recordedCheckpoint(scheme);
    const parts = Object.entries(tensors).filter(([name]) => name !== "fc.g_idx");
    const large = Object.fromEntries(parts.map(([name, each]) => [name, tiled(each, stored)]));
    const { name, tensor } = await recordedWeight(scheme);
    const file = await weightsOf({ tensors: large, config });
    assertClose(await file.read(name, { as: tensor.dtype }), tiled(tensor, weight), { ulps: 0 });
  });
});

describe("refuses", () => {
  const NVFP4 = {
    "fc.weight": ones("uint8", 128, 32),
    "fc.weight_scale": ones("float8_e4m3fn", 128, 4),
    "fc.weight_scale_2": HALF,
  };
  const words = ones("int32", 2, 2);
  const scales = ones("float16", 2, 2);

  test.each([
    ["HQQ", { tensors: { "fc.W_q": scales, "fc.scale": scales, "fc.zero": scales } }],
    ["EXL2", { tensors: { "fc.q_weight": words, "fc.q_scale": words } }],
    ["EXL3", { tensors: { "fc.trellis": ones("int16", 2), "fc.suh": scales } }],
    ["Marlin", { tensors: { "fc.B": words, "fc.s": scales } }],
    [
      "Quanto",
      { tensors: { "fc.weight._data._data": ones("uint8", 2), "fc.weight._scale": scales } },
    ],
    ["ComfyUI's NVFP4", { tensors: { ...NVFP4, "fc.comfy_quant": json({ format: "nvfp4" }) } }],
    [
      "ComfyUI's NVFP4",
      { tensors: NVFP4, metadata: { _quantization_metadata: '{"layers": {"fc": "nvfp4"}}' } },
    ],
    ["ModelOpt's NVFP4 or ComfyUI's", { tensors: NVFP4 }],
    [
      "pre_quant_scale",
      { tensors: { ...NVFP4, "fc.pre_quant_scale": HALF }, config: stating("modelopt") },
    ],
    ["by higgs", { tensors: { "fc.weight": scales }, config: stating("higgs") }],
    [
      "rotations",
      {
        tensors: { "fc.weight": FP8 },
        config: stating("compressed-tensors", { transform_config: { u: 1 } }),
      },
    ],
    ["separate scales", { tensors: { "fc.weight": FP8, "fc.weight_quantizer._scale": HALF } }],
    [
      "separate scales",
      { tensors: { "fc.weight": ones("int8", 2, 2), "fc.weight_scale_inv": HALF } },
    ],
    ["separate scales", { tensors: { "fc.weight": FP8, "fc.weight_scale": ones("float32", 3) } }],
    ["missing", { tensors: { "fc.weight": FP8 }, config: stating("fp8") }],
    ["fc.w_scale", { tensors: { "fc.weight": FP8, "fc.w_scale": HALF } }],
    ["missing", { tensors: { "fc.qweight": words } }],
    ["missing", { tensors: { "fc.weight": scales, "fc.weight.absmax": HALF } }],
    ["another shard", { tensors: { "fc.weight": FP8 }, name: "a-00001-of-000163.safetensors" }],
  ])("%s, with the tensor's name", async (words, checkpoint) => {
    await expect(weightsOf(checkpoint)).toReject("unsupported-dtype", words);
    await expect(weightsOf(checkpoint)).toReject("unsupported-dtype", /^Tensor fc\./);
  });

  test.each([
    ["gptq-4bit", { checkpoint_format: "marlin" }, "GPTQ's marlin"],
    ["gptq-4bit", { checkpoint_format: "gptq_p" }, "GPTQ's gptq_p"],
    ["awq", { version: "GEMV" }, "AWQ's gemv"],
  ])("%s with %j", async (scheme, settings, words) => {
    const { tensors, config } = await recordedCheckpoint(scheme);
    Object.assign(config.quantization_config, settings);
    await expect(weightsOf({ tensors, config })).toReject("unsupported-dtype", words);
  });

  test.each([
    "gptq-act-order",
    "awq",
    "compressed-3bit",
    "mlx-4bit",
    "bnb-nf4-double",
    "mxfp4",
    "modelopt-nvfp4",
  ])("%s with any of its parts cut short", async (scheme) => {
    const { tensors, config } = await recordedCheckpoint(scheme);
    for (const [name, { dtype, shape, data }] of Object.entries(tensors)) {
      // A shorter g_idx says only that the last word is padded.
      if (shape.length === 0 || name === "fc.g_idx") continue;
      const short = shape.with(0, shape[0] - 1);
      const cut = { dtype, shape: short, data: data.subarray(0, lengthOf(short)) };
      const changed = weightsOf({ tensors: { ...tensors, [name]: cut }, config });
      await expect(changed).toReject("unsupported-dtype");
    }
  });

  test("a group that does not exist", async () => {
    const { tensors, config } = await recordedCheckpoint("gptq-act-order");
    tensors["fc.g_idx"].data[5] = 2;
    const file = await weightsOf({ tensors, config });
    await expect(file.read("fc.weight")).toReject("unsupported-dtype", "fc.g_idx");
  });
});

test("MLX's settings for one module win, and unclear ones are refused", async () => {
  const { tensors } = await recordedCheckpoint("mlx-4bit");
  const [own, other] = [
    { bits: 4, group_size: 64 },
    { bits: 8, group_size: 32 },
  ];
  const file = await weightsOf({ tensors, config: { quantization: { ...other, fc: own } } });
  assertClose(await file.read("fc.weight"), (await recordedWeight("mlx-4bit")).tensor, { ulps: 0 });
  const renamed = weightsOf({ tensors, config: { quantization: { ...other, "model.fc": own } } });
  await expect(renamed).toReject("unsupported-dtype", "how many bits");
});

test.each([
  ["floats that are called B and s", { "fc.B": "float32", "fc.s": "float16" }],
  ["pixels beside sizes", { colors: "uint8", scales: "float32" }],
  ["float8 with no scales", { "fc.weight": "float8_e4m3fn", "norm.scale": "float8_e4m3fn" }],
  ["a mask beside a temperature", { mask: "uint8", logit_scale: "float32" }],
  ["ids beside a norm's scale", { "a.ids": "int64", "a.scale": "float32" }],
])("passes %s through", async (_, dtypes) => {
  const tensors = Object.entries(dtypes).map(([name, dtype]) => [name, ones(dtype, 2)]);
  const file = await weightsOf({ tensors: Object.fromEntries(tensors) });
  expect(Object.fromEntries(file.tensors.map(({ name, dtype }) => [name, dtype]))).toEqual(dtypes);
});

test("finds one stray scale among 40,000 names in no module, and a very long one", async () => {
  const [mask, scale] = [ones("uint8", 2), ones("float32", 2)];
  const pairs = Array.from({ length: 20_000 }, (_, i) => [
    [`m${i}`, mask],
    [`t${i}_scale`, scale],
  ]);
  const tensors = {
    ...Object.fromEntries(pairs.flat()),
    ["_".repeat(100_000)]: mask,
    m777_scale: scale,
  };
  await expect(weightsOf({ tensors })).toReject("unsupported-dtype", /^Tensor m777 /);
});

describe("GGUF", () => {
  const NUMBERS = { nvfp4: 40, q8_0: 8 };
  const withScale = (format, shape, scales, metadata = {}) => {
    const blocks = encodeBlocks(
      new Float32Array(lengthOf(shape)).fill(format === "q8_0" ? 127 : 6),
      format,
    );
    const tensors = [
      { name: "x.weight", shape, type: NUMBERS[format], offset: 0 },
      { name: "x.scale", shape: [scales.length], type: 0, offset: 256 },
    ];
    const data = Buffer.alloc(288);
    data.set(blocks);
    data.set(new Uint8Array(cast(scales, "float32").buffer), 256);
    return openTensors(ggufFile(metadata, tensors, data)).then(dequantized);
  };

  test.each([
    ["nvfp4", [2, 64], [0.5], "llama", [3, 3]],
    ["nvfp4", [2, 1, 64], [2, 3], "gemma4", [12, 18]],
    ["q8_0", [2, 1, 64], [2, 3], "llama", [254, 381]],
    ["q8_0", [2, 1, 64], [2, 3], "gemma4", [127, 127]],
  ])("%s%j with the scales %j, in %s", async (format, shape, scales, architecture, want) => {
    const file = await withScale(format, shape, scales, { "general.architecture": architecture });
    const values = await valuesOf(file, "x.weight");
    const keepsScale = want[0] === 127;
    expect([[values[0], values.at(-1)], file.tensors.length]).toEqual([want, keepsScale ? 2 : 1]);
  });

  test("a scale that fits nothing is refused", () =>
    expect(withScale("nvfp4", [2, 64], [1, 2, 3])).toReject("unsupported-dtype", "x.scale"));

  const reshaped = (noted) =>
    openTensors(
      ggufFile(
        { "comfy.gguf.orig_shape.w": noted },
        [{ name: "w", shape: [3, 32], type: 8, offset: 0 }],
        Buffer.from(encodeBlocks(new Float32Array(96).fill(127).fill(-127, 48), "q8_0")),
      ),
    ).then(dequantized);

  test("a tensor that ComfyUI reshaped has its true shape", async () => {
    const { shape, data } = await (await reshaped([2, 16, 3, 1])).read("w", { rows: [1, 2] });
    expect([shape, new Set(data)]).toEqual([[1, 16, 3, 1], new Set([-127])]);
    await expect(reshaped([5, 5])).toReject("invalid-file", "does not fit");
  });
});
