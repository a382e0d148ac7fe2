import { readFileSync } from "node:fs";
import { cast } from "tensorspec";
import { openTensors, streamGguf } from "tensorspec/files";
import { encodeBlocks, listBlockFormats } from "tensorspec/quant";
import { ggufFile, recordedFile } from "../support/files";
import { refusal } from "../support/saved";

const bytesOf = async (stream) => Buffer.from(await new Response(stream).arrayBuffer());
const written = async (...args) => openTensors(await bytesOf(streamGguf(...args)));
const values = Float32Array.from({ length: 512 }, (_, i) => Math.sin(i));

/** Each tensor's own bytes, with nothing decoded. */
const copiesOf = (file) =>
  file.tensors.map(({ name, shape, dtype, blockFormat }) => ({
    name,
    shape,
    type: dtype ?? blockFormat,
    data: async () => (dtype ? file.read(name) : { blocks: await file.readBytes(name) }),
  }));

test.each(["tensors.gguf", "aligned.gguf", "nested.gguf"])(
  "%s, read and written again, has the bytes that gguf-py wrote",
  async (name) => {
    const file = await openTensors(recordedFile(name));
    const original = readFileSync(recordedFile(name));
    const copy = await bytesOf(streamGguf(copiesOf(file), file.metadata));
    expect(copy.equals(original)).toBe(true);
  },
);

test("a token that is not UTF-8 keeps its bytes", async () => {
  const original = ggufFile({ tokens: ["a", "??", "\ufffd"] });
  original.set([0xe2, 0x96], original.indexOf("??"));
  expect(await bytesOf(streamGguf([], (await openTensors(original)).metadata))).toEqual(original);
});

test.each([
  ["count", 3, "uint32"],
  ["negative", -3, "int32"],
  ["large", 2 ** 40, "uint64"],
  ["wide", -3n, "int64"],
  ["rate", 0.5, "float32"],
  ["huge", 1e300, "float64"],
  ["llama.rope.freq_base", 10000, "float32"],
  ["flag", true, "bool"],
  ["ids", [1, 2], "int32[]"],
  ["mixed", [1, 2.5], "float32[]"],
  ["bytes", Uint8Array.of(1), "uint8[]"],
  ["nested", [["a"], [1]], ["string[]", "int32[]"]],
])("with no type stated, %s gets the likeliest", async (key, value, type) => {
  expect((await written([], { [key]: value })).metadataTypes).toEqual({ [key]: type });
});

test("a copy of metadata takes its types as an argument", async () => {
  const file = await written([], { a: 1, b: [] }, { a: "float64", b: "uint16[]" });
  expect([file.metadata, file.metadataTypes]).toEqual([
    { a: 1, b: [] },
    { a: "float64", b: "uint16[]" },
  ]);
});

test.each(listBlockFormats().filter(({ canEncode }) => canEncode))(
  "$name's blocks don't depend on where the pieces are cut, or on their dtype",
  async ({ name }) => {
    const halves = cast(values, "bfloat16");
    async function* data() {
      yield { data: halves.subarray(0, 7), dtype: "bfloat16" };
      yield cast(halves.subarray(7), "float64", { from: "bfloat16" });
    }
    const file = await written([{ name: "w", type: name, shape: [2, 256], data }]);
    expect(await file.readBytes("w")).toEqual(encodeBlocks(halves, name, { from: "bfloat16" }));
  },
);

test("readBytes gives some rows of blocks", async () => {
  const file = await written([{ name: "w", type: "q8_0", shape: [4, 128], data: () => values }]);
  expect(await file.readBytes("w", { rows: [1, 3] })).toEqual(
    encodeBlocks(values.subarray(128, 384), "q8_0"),
  );
});

const tensor = (changes) => [
  { name: "w", type: "q8_0", shape: [2, 256], data: () => values, ...changes },
];

test.each([
  ["rows that are not whole blocks", [tensor({ shape: [32, 16] })], "invalid-shape", "rows of 16"],
  ["a dtype that GGUF lacks", [tensor({ type: "bool" })], "unsupported-dtype", "GGUF has no bool"],
  [
    "a format that we only decode",
    [tensor({ type: "q2_k" })],
    "invalid-argument",
    "only be decoded",
  ],
  ["too few values", [tensor({ shape: [3, 256] })], "shape-mismatch", "has 512"],
  ["too many values", [tensor({ shape: [1, 256] })], "shape-mismatch", "has more"],
  [
    "a value that is not finite",
    [tensor({ data: () => values.map(() => Infinity) })],
    "invalid-argument",
    '"w"',
  ],
  [
    "part of a block",
    [tensor({ data: () => ({ blocks: new Uint8Array(3) }) })],
    "invalid-argument",
    "whole q8_0",
  ],
  [
    "a value that its type can't hold",
    [[], { a: 300 }, { a: "uint8" }],
    "invalid-argument",
    "valid uint8",
  ],
  ["an object as a value", [[], { a: {} }], "invalid-argument", '"a"'],
  ["a strange alignment", [[], { "general.alignment": 3 }], "invalid-argument", "power of two"],
])("refuses %s", (_, args, code, words) =>
  expect(written(...args)).rejects.toMatchObject(refusal(code, words)),
);
