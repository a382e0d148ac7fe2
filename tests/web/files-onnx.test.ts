import { matchSpecs } from "tensorspec";
import { dequantized, openTensors } from "tensorspec/files";
import { assertClose } from "tensorspec/testing";
import { fromHex, reference } from "../support/reference";
import { refusal, rowsOf, savedBytes, savedFiles, savedPath } from "../support/saved";

const recorded = reference("saved/onnx");

/** The same bytes, with one text in place of another of its length. */
const edited = (name, old, text) =>
  Buffer.from(savedBytes("onnx", name).toString("latin1").replaceAll(old, text), "latin1");

test.each(Object.entries(recorded))(
  "%s holds what onnx loads from it",
  async (name, { tensors }) => {
    const file = await openTensors(savedPath("onnx", name));
    expect([file.format, (await rowsOf(file)).sort()]).toEqual(["onnx", tensors.toSorted()]);
  },
);

test.each(Object.entries(recorded).filter(([, { weights }]) => weights))(
  "%s has the weights that ONNX Runtime uses",
  async (name, { weights, atol }) => {
    const file = await dequantized(await openTensors(savedBytes("onnx", name)));
    const decoded = file.tensors
      .filter(({ quantization }) => quantization)
      .map((each) => each.name);
    expect(decoded.sort()).toEqual(weights.map(([each]) => each).sort());
    for (const [weight, , shape, hex] of weights)
      assertClose(
        await file.read(weight),
        { data: new Float32Array(fromHex(hex).buffer), shape },
        { atol },
      );
  },
);

test.each([
  [
    "an operator that we don't know",
    "nbits-4.onnx",
    "MatMulNBits",
    "MatMulQ_Odd",
    "layout we don't know",
  ],
  [
    "sizes that the codes don't have",
    "nbits-4.onnx",
    "\x01N\x18\x06",
    "\x01N\x18\x07",
    "layout that we don't know",
  ],
])("dequantized refuses %s", async (_, name, old, text, words) => {
  const file = await openTensors(edited(name, old, text));
  await expect(dequantized(file)).rejects.toMatchObject(refusal("unsupported-dtype", words));
});

test("inputs and outputs have their named sizes, and suit matchSpecs", async () => {
  const { inputs, outputs, metadata } = await openTensors(savedPath("onnx", "plain.onnx"));
  expect({ inputs, outputs, metadata }).toEqual({
    inputs: [{ name: "x", dtype: "float32", shape: ["batch", 40] }],
    outputs: [
      { name: "y", dtype: "float32", shape: ["batch", null] },
      { name: "z", dtype: "float32", shape: null },
    ],
    metadata: {
      ir_version: 10,
      producer_name: "sample",
      "opset.ai.onnx": 21,
      "opset.com.microsoft": 1,
      classes: "a,b,c",
    },
  });
  expect(matchSpecs(inputs, { x: { dtype: "float32", shape: [7, 40] } })).toEqual({ batch: 7 });
});

test("typed values can be read from any row", async () => {
  const [raw, typed] = await Promise.all(
    ["raw", "typed"].map((name) => openTensors(savedPath("onnx", `${name}.onnx`))),
  );
  for (const { name } of raw.tensors)
    expect(await typed.read(name, { rows: [1, 2] })).toEqual(
      await raw.read(name, { rows: [1, 2] }),
    );
});

describe("external data", () => {
  const [model, data] = savedFiles("onnx", "external");

  test("comes from a folder or from Files", async () => {
    for (const source of [savedPath("onnx", "external"), [data, model]])
      expect(await rowsOf(await openTensors(source))).toEqual(
        recorded["external/model.onnx"].tensors,
      );
  });

  test("is needed only to read it", async () => {
    const file = await openTensors(model);
    expect([file.inputs[0].name, file.tensors[0].shape]).toEqual(["x", [6, 40]]);
    await expect(file.read("w")).rejects.toMatchObject(
      refusal("unreadable-source", "model.onnx_data"),
    );
  });

  test("must be whole", () =>
    expect(openTensors([model, new File([data.slice(0, -1)], data.name)])).rejects.toMatchObject(
      refusal("invalid-file", "truncated"),
    ));

  test.each(["../../onnx_data", "/etc/model_data", "a\\..\\..\\ab_data", "http://a/b_data"])(
    "may not lie at %s",
    (location) =>
      expect(
        openTensors(edited("external/model.onnx", "model.onnx_data", location)),
      ).rejects.toMatchObject(refusal("invalid-file", "not a file beside or below it")),
  );
});

test.each([
  ["a file cut short", savedBytes("onnx", "plain.onnx").subarray(0, 900), "truncated"],
  [
    "a shape that its bytes don't fill",
    edited("plain.onnx", "\x08\x06\x08\x28", "\x08\x07\x08\x28"),
    "needs 1120 bytes",
  ],
  ["another protobuf", Buffer.from("\x08\x01\x12\x02ab", "latin1"), "no ONNX graph"],
])("refuses %s", (_, bytes, words) =>
  expect(openTensors(bytes)).rejects.toMatchObject(refusal("invalid-file", words)),
);

test("a model with no initializers has its Constant nodes as its tensors", async () => {
  const file = await dequantized(await openTensors(savedPath("onnx", "constants.onnx")));
  expect((await file.read("w")).data).toEqual(Float32Array.of(1, 2));
});
