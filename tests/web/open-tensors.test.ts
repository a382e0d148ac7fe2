// openTensors on the files that each format's own library wrote, and on bad ones.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import fc from "fast-check";
import { cast, TensorSpecError } from "tensorspec";
import { openSafetensors, openTensors, writeNpy, writeSafetensors } from "tensorspec/files";
import { decodeBlocks } from "tensorspec/quant";
import { bytesOfBlob, ggufFile, tensorOf, zipFile } from "../support/files";
import { projectPath, reference, referenceBytes } from "../support/reference";
import { sendRange, serving } from "../support/server";

const recorded = reference("quant/expected").files;
const pathOf = (name) => projectPath("tests", "reference", "quant", name);
const bytesOf = (name) => referenceBytes(`quant/${name}`);
const fileOf = (name) => new File([bytesOf(name)], name);
const partsLike = (pattern) => recorded.filter(({ file }) => pattern.test(file));
const INDEX = "model.safetensors.index.json";

const checkpoints = [
  ...recorded.filter(({ file }) => !file.startsWith("split")).map((each) => [each.file, [each]]),
  ["split-00002-of-00003.gguf", partsLike(/^split/)],
  [INDEX, partsLike(/^model/)],
];

async function expectContents(file, parts) {
  const asRecorded = (_, value) => (typeof value === "bigint" ? String(value) : value);
  expect(JSON.parse(JSON.stringify(file.metadata, asRecorded))).toEqual(parts[0].metadata ?? {});
  const tensors = parts.flatMap((part) => part.tensors);
  expect(file.tensors).toHaveLength(tensors.length);
  for (const { name, rawDType, shape, sha256, unreadable } of tensors) {
    expect(file.tensors.find((each) => each.name === name)).toMatchObject({ rawDType, shape });
    const read = file.read(name, { as: "float32" });
    if (unreadable) await expect(read).toReject("unsupported-dtype");
    else
      expect([
        name,
        createHash("sha256")
          .update((await read).data)
          .digest("hex"),
      ]).toEqual([name, sha256]);
  }
}

describe.each(checkpoints)("%s", (name, parts) => {
  test("from a path", async () => expectContents(await openTensors(pathOf(name)), parts));

  test("from Files", async () => {
    const names = new Set([name, ...parts.map(({ file }) => file)]);
    await expectContents(await openTensors([...names].map(fileOf).reverse()), parts);
  });

  test("from a URL", () =>
    serving(
      (request, response) => {
        const wanted = request.url.slice(1);
        sendRange(request, response, existsSync(pathOf(wanted)) && bytesOf(wanted));
      },
      async (url) => expectContents(await openTensors(`${url}/${name}`), parts),
    ));

  if (parts.length === 1)
    test("from bytes", async () => expectContents(await openTensors(bytesOf(name)), parts));

  test("any rows are those of the whole, in chunks too", async () => {
    const file = await openTensors(pathOf(name));
    for (const { name, shape } of file.tensors.filter(
      (each) => (each.dtype || each.blockFormat) && each.shape[0] > 1,
    )) {
      const { data } = await file.read(name);
      const wanted = data.slice(data.length / shape[0]);
      const rows = [1, shape[0]];
      expect(await file.read(name, { rows })).toMatchObject({
        shape: shape.with(0, shape[0] - 1),
        data: wanted,
      });
      const chunks = [];
      for await (const chunk of file.chunks(name, { rows })) chunks.push(chunk);
      expect(chunks).toMatchObject([{ start: 0, shape: [wanted.length], data: wanted }]);
    }
  });
});

test("GGUF's 64-bit integers are bigints", async () => {
  const { metadata } = await openTensors(bytesOf("no-tensors.gguf"));
  expect([metadata["edge.past_2_53"], metadata["edge.small_uint64"]]).toEqual([2n ** 53n + 1n, 7n]);
});

test("readBytes keeps blocks, but not a byte order or Fortran's order", async () => {
  const gguf = await openTensors(bytesOf("tensors.gguf"));
  expect(gguf.tensors.find(({ name }) => name === "blk.7.weight")).toMatchObject({
    dtype: null,
    blockFormat: "q4_k",
    byteLength: 288,
  });
  expect(decodeBlocks(await gguf.readBytes("blk.7.weight"), "q4_k")).toEqual(
    (await gguf.read("blk.7.weight")).data,
  );
  const npz = await openTensors(bytesOf("deflated.npz"));
  for (const name of ["fortran", "big_endian", "weight"])
    expect(await npz.readBytes(name)).toEqual(new Uint8Array((await npz.read(name)).data.buffer));
});

test("rows may start within a byte", async () => {
  const values = [0, 0.5, 1, 1.5, 2, 3, 4, 6, -1, -2, -3, -4];
  const data = cast(values, "float6_e2m3fn");
  const file = await openTensors(
    writeSafetensors({ x: { data, shape: [4, 3], dtype: "float6_e2m3fn", packed: false } }),
  );
  expect([...(await file.read("x", { rows: [1, 3], as: "float32" })).data]).toEqual(
    values.slice(3, 9),
  );
  await expect(file.read("x", { rows: [2, 5] })).toReject("invalid-argument", "no rows [2, 5)");
});

test("a large member comes in chunks, and overflow counts from the tensor's start", async () => {
  const data = Float32Array.from({ length: 2 ** 21 + 5 }, (_, i) => i % 999).fill(70000, -1);
  const member = {
    name: "x.npy",
    data: await bytesOfBlob(writeNpy({ data, shape: [data.length] })),
  };
  const file = await openTensors(zipFile([member]));
  const joined = new Float32Array(data.length);
  for await (const chunk of file.chunks("x")) {
    expect(chunk.data.byteLength).toBeLessThan(data.byteLength);
    joined.set(chunk.data, chunk.start);
  }
  expect(Buffer.from(joined.buffer).equals(Buffer.from(data.buffer))).toBe(true);
  await expect(file.read("x", { as: "float16", overflow: "throw" })).toReject(
    "overflow",
    `70000 at index ${data.length - 1} `,
  );
  expect((await file.read("x", { as: "float16", overflow: "saturate" })).data.at(-1)).toBe(0x7bff);
});

test("an npz may have a member that is named like PyTorch's", async () => {
  const data = await bytesOfBlob(writeNpy({ data: Int32Array.of(1), shape: [1] }));
  const file = await openTensors(zipFile([{ name: "train_data.pkl.npy", data }]));
  expect((await file.read("train_data.pkl")).data).toEqual(Int32Array.of(1));
});

describe("a bad member spoils only itself", () => {
  test.each([
    ["CRC", () => ({ crc: 1 })],
    [
      "past its stated size",
      (data) => ({ data: Buffer.concat([data, Buffer.alloc(2 ** 20)]), size: data.length }),
    ],
    ["cannot hold", () => ({ size: 2 ** 31 })],
    ["not an npy", () => ({ data: Buffer.from("Some notes on the data.") })],
  ])("%s", async (says, change) => {
    const data = await bytesOfBlob(writeNpy({ data: Int32Array.of(1, 2), shape: [2] }));
    const file = await openTensors(
      zipFile([
        { name: "bad.npy", data, ...change(data) },
        { name: "good.npy", data },
      ]),
    );
    await expect(file.read("bad")).toReject("invalid-file", says);
    expect((await file.read("good")).data).toEqual(Int32Array.of(1, 2));
  });

  test("in a stored archive too", async () => {
    const bytes = bytesOf("stored.npz");
    const { data } = await (await openTensors(bytes)).read("weight");
    bytes[bytes.indexOf(Buffer.from(data.buffer))] ^= 1;
    await expect((await openTensors(bytes)).read("weight", { rows: [0, 1] })).toReject(
      "invalid-file",
      "CRC",
    );
  });
});

describe("shards", () => {
  const indexOf = (file) => new File([JSON.stringify({ weight_map: { a: file } })], INDEX);

  test.each([
    "../a.safetensors",
    "/a",
    "a/../../b",
    "http://other.invalid/a",
    "C:\\a",
    "%2e%2e/a",
    "",
  ])("an index may not name %j", (file) =>
    expect(openTensors(indexOf(file))).toReject("invalid-file", "beside or below"),
  );

  test.each([
    [[INDEX, "model-00002-of-00003.safetensors"], /model-00001-of-00003.safetensors, model-00003/],
    [["model-00001-of-00003.safetensors", "model-00002-of-00003.safetensors"], /needs model-00003/],
    [["split-00002-of-00003.gguf"], /split-00001-of-00003.gguf, split-00003/],
  ])("those that %j lacks are named", (names, says) =>
    expect(openTensors(names.map(fileOf))).toReject("unreadable-source", says),
  );

  test.each([
    [["00000-of-00002", "00001-of-00002", "00002-of-00002"]],
    [["00001-of-000002", "00002-of-000002"]],
  ])("those numbered %j are all read", async (numbers) => {
    const shardOf = (name) =>
      new File(
        [writeSafetensors({ [name]: { data: Int8Array.of(1), shape: [] } })],
        `m-${name}.safetensors`,
      );
    const { tensors } = await openTensors(numbers.map(shardOf));
    expect(tensors.map(({ name }) => name)).toEqual(numbers);
  });

  test("metadata comes from every shard, and the first one's value counts", async () => {
    const shards = [
      { format: "pt", step: "1" },
      { step: "2", licence: "MIT" },
    ].map(
      (metadata, i) =>
        new File([writeSafetensors({}, metadata)], `m-0000${i + 1}-of-00002.safetensors`),
    );
    const { metadata } = await openTensors(shards);
    expect(metadata).toEqual({ format: "pt", step: "1", licence: "MIT" });
  });

  test("a part with no name cannot find the others", () =>
    expect(openTensors(bytesOf("split-00002-of-00003.gguf"))).toReject(
      "unreadable-source",
      "part 2 of 3",
    ));

  test("a tensor has to be where the index says", () =>
    expect(
      openTensors([indexOf("checkpoints.safetensors"), fileOf("checkpoints.safetensors")]),
    ).toReject("invalid-file", "does not have it"));

  test("two checkpoints are not chosen between", () =>
    expect(openTensors(["stored.npz", "nested.gguf"].map(fileOf))).toReject(
      "invalid-argument",
      "2 checkpoints",
    ));
});

const tensor = (fields) => ({ name: "a", shape: [32], type: 0, offset: 0, ...fields });
const latin1 = (text) => Buffer.from(text, "latin1");

test.each([
  ["overlap", ggufFile({}, [tensor(), tensor({ name: "b", offset: 64 })], Buffer.alloc(256))],
  ["truncated", ggufFile({}, [tensor({ shape: [2 ** 40] })], Buffer.alloc(256))],
  ["not whole q8_0 blocks", ggufFile({}, [tensor({ shape: [2, 16], type: 8 })], Buffer.alloc(64))],
  ["two tensors", ggufFile({}, [tensor(), tensor({ offset: 128 })], Buffer.alloc(256))],
  ["truncated", ggufFile({}).fill(0xff, 8, 15)],
  ["version is 1", ggufFile({}).fill(1, 4, 5)],
  ["truncated", bytesOf("stored.npz").subarray(0, 3000)],
  ["PyTorch", zipFile([{ name: "model/data.pkl", data: latin1("\x80\x02}") }])],
  ["PyTorch", latin1("\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19.")],
  ["ONNX", latin1("\x08\x08\x12\x07pytorch\x1a\x052.1.0")],
  ["HDF5", latin1("\x89HDF\r\n\x1a\n\0\0\0\0")],
  ["PNG", latin1("\x89PNG\r\n\x1a\n\0\0\0\rIHDR")],
  ["not a checkpoint's index", latin1('{"error": "Invalid credentials"}')],
  ["not a format that we read", latin1("\xde\xad\xbe\xef".repeat(9))],
  ["empty", Buffer.alloc(0)],
])("bad file %#: %s", (says, bytes) => expect(openTensors(bytes)).toReject("invalid-file", says));

test("openSafetensors takes no foreign file's first bytes for a length", () =>
  expect(openSafetensors(latin1("\xde\xad\xbe\xef".repeat(9)))).toReject(
    "invalid-file",
    "not a format that we read",
  ));

test("a tensor of an unknown type is listed, and the others can be read", async () => {
  const file = await openTensors(
    ggufFile({}, [tensor({ type: 99 }), tensor({ name: "b", offset: 32 })], Buffer.alloc(160)),
  );
  expect(file.tensors[0]).toMatchObject({ dtype: null, blockFormat: null, rawDType: "type 99" });
  await expect(file.read("a")).toReject("unsupported-dtype");
  expect((await file.read("b")).data).toEqual(new Float32Array(32));
});

test.each([
  "nested.gguf",
  "big-endian.gguf",
  "stored.npz",
  "deflated.npz",
  "model-00001-of-00003.safetensors",
])("%s with bytes changed is read or refused, and nothing else", (name) => {
  const original = bytesOf(name);
  const edit = fc.tuple(fc.nat(original.length - 1), fc.constantFrom(0, 1, 9, 0x7f, 0x80, 0xff));
  const refusal = (error) => expect(error).toBeInstanceOf(TensorSpecError);
  const property = fc.asyncProperty(
    fc.array(edit, { minLength: 1, maxLength: 4 }),
    async (edits) => {
      const bytes = Buffer.from(original);
      for (const [at, value] of edits) bytes[at] = value;
      const file = await openTensors(bytes).catch(refusal);
      for (const { name, shape } of file?.tensors ?? [])
        await file.read(name).then((read) => expect(read.shape).toEqual(shape), refusal);
    },
  );
  return fc.assert(property, { numRuns: Number(process.env.RUNS ?? 100) });
});

describe("an npy that was saved to more than once", () => {
  const [first, second] = [writeNpy(tensorOf([1])), writeNpy(tensorOf([2, 3], "int8"))];

  test("lists each array, and no other bytes", async () => {
    const file = await openTensors(new Blob([first, second, "padding"]));
    expect(file.tensors.map(({ name }) => name)).toEqual(["", "1"]);
    expect((await file.read("1")).data).toEqual(Int8Array.of(2, 3));
  });

  test("lists one that is cut short as unreadable", async () => {
    const file = await openTensors(new Blob([first, second.slice(0, -1)]));
    expect((await file.read("")).data).toEqual(Float32Array.of(1));
    await expect(file.read("1")).toReject("invalid-file", "truncated");
  });
});

test.each([
  ["model.norm.wieght", 'Did you mean "model.norm.weight"?'],
  ["norm.weight", 'Did you mean "model.norm.weight"?'],
  ["bias", "lists them"],
])("a tensor's name of %s gets advice", async (name, advice) => {
  const file = await openTensors(writeSafetensors({ "model.norm.weight": tensorOf([1]) }));
  await expect(file.read(name)).toReject("invalid-argument", advice);
});

test.each([
  [41, 18, "q1_0"],
  [42, 36, "q2_0"],
  [42, 34, null],
  [42, 60, null],
])("GGUF's type %d, in %d bytes for 128 values, is %s", async (type, bytes, blockFormat) => {
  const stated = ggufFile({}, [tensor({ shape: [32, 128], type })], Buffer.alloc(32 * bytes));
  expect((await openTensors(stated)).tensors).toMatchObject([
    { blockFormat, byteLength: 32 * bytes },
  ]);
});
