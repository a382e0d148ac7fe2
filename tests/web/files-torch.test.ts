import fc from "fast-check";
import { openTensors } from "tensorspec/files";
import { zipFile } from "../support/files";
import { reference } from "../support/reference";
import {
  call,
  int,
  pickledTensor,
  refusal,
  rowsOf,
  savedBytes,
  savedFiles,
  savedPath,
  text,
  tuple,
} from "../support/saved";

const recorded = reference("saved/torch");

const archiveOf = (pickle, storage = Buffer.alloc(0), options = {}) =>
  zipFile(
    [
      { name: "a/data.pkl", data: Buffer.from(`${pickle}.`, "latin1") },
      { name: "a/data/0", data: storage },
    ],
    options,
  );

test.each(Object.entries(recorded))(
  "%s holds what PyTorch loads from it",
  async (name, { tensors }) => {
    const file = await openTensors(savedPath("torch", name));
    expect([file.format, await rowsOf(file)]).toEqual(["torch", tensors]);
  },
);

test.each(Object.keys(recorded).filter((name) => name.startsWith("training")))(
  "the plain values of %s are its metadata",
  async (name) => {
    const { metadata } = await openTensors(savedBytes("torch", name));
    expect(metadata).toMatchObject({
      epoch: 3,
      seed: 2n ** 63n + 1n,
      title: "naïve \\ 模型\n😀",
      best: 0.5,
      losses: [1.5, Infinity, -2],
      done: false,
      parent: null,
      "args.lr": 0.25,
      "args.device": "cpu",
      "args.dtype": "torch.float16",
      shape: [2, 3],
      "optimizer.param_groups.0.betas": [0.9, 0.999],
    });
  },
);

test("shards open from their index, from Files, and from a folder with no index", async () => {
  const files = savedFiles("torch", "sharded");
  const sources = [
    savedPath("torch", "sharded", "pytorch_model.bin.index.json"),
    files,
    files.filter(({ name }) => name.endsWith(".bin")),
  ];
  for (const source of sources)
    expect(await rowsOf(await openTensors(source))).toEqual(recorded.sharded.tensors);
});

test.each([
  ["sparse", [3, 3], "is sparse"],
  ["quantized", [2, 2], "is quantized"],
  ["meta", [4, 5], "no values"],
  ["conjugate", [2], "conjugated"],
  ["half_complex", [1], "complex32"],
  ["words", [2], "only numbers"],
  ["lazy", [], "has not run"],
  ["masked", [], "masked array"],
])("%s is listed as unreadable, and spoils no other", async (name, shape, reason) => {
  const file = await openTensors(savedPath("torch", "odd.pt"));
  expect(file.tensors.find((each) => each.name === name)).toMatchObject({ dtype: null, shape });
  await expect(file.read(name)).rejects.toMatchObject(refusal("unsupported-dtype", reason));
  expect((await file.read("plain")).data).toEqual(Float32Array.of(1));
});

test("a byte of two float4s is two values", async () => {
  const file = await openTensors(savedPath("torch", "odd.pt"));
  expect(await file.read("float4", { as: "float32" })).toMatchObject({
    shape: [1, 4],
    data: Float32Array.of(0.5, 1, 1.5, -6),
  });
});

test("a call of any function is only a record of its arguments", async () => {
  const pickle = `}${text("payload")}${call("os", "system", text("echo hello"))}s`;
  const { tensors, metadata } = await openTensors(archiveOf(pickle));
  expect([tensors, metadata]).toEqual([[], { payload: "echo hello" }]);
});

test("Python 2's strings and ordered dicts are read", async () => {
  const tensor = pickledTensor({ count: 1, shape: [1], strides: [1] });
  const pickle = call("collections", "OrderedDict", `((U\x01w${tensor}l(S'a\\x41'\nL7L\nll`);
  const file = await openTensors(archiveOf(pickle, Buffer.alloc(4)));
  expect([file.tensors[0].name, file.metadata]).toEqual(["w", { aA: 7 }]);
});

test("a list that holds itself, and a key called __proto__, do no harm", async () => {
  const { metadata } = await openTensors(
    archiveOf(`}q\0(${text("self")}h\0${text("__proto__")}${int(1)}u`),
  );
  expect(Object.entries(metadata)).toEqual([["__proto__", 1]]);
});

async function expectView({ count, offset, shape, strides }, options = {}, rows = undefined) {
  const storage = new Float32Array(count).map((_, i) => i);
  const pickle = pickledTensor({ count, offset, shape, strides });
  const file = await openTensors(archiveOf(pickle, Buffer.from(storage.buffer), options));
  const { data } = await file.read("", { rows });
  const first = (rows?.[0] ?? 0) * shape.slice(1).reduce((a, b) => a * b, 1);
  const placeOf = (flat) => {
    let [place, rest] = [offset, flat];
    for (let axis = shape.length - 1; axis >= 0; axis--) {
      place += (rest % shape[axis]) * strides[axis];
      rest = (rest / shape[axis]) | 0;
    }
    return place;
  };
  expect(data.findIndex((value, i) => value !== placeOf(first + i))).toBe(-1);
}

test("any strides give the elements that they point at", () => {
  const axes = fc.array(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.nat(9)), { maxLength: 4 });
  return fc.assert(
    fc.asyncProperty(axes, fc.nat(5), fc.boolean(), (pairs, offset, isStored) => {
      const [shape, strides] = [0, 1].map((i) => pairs.map((pair) => pair[i]));
      return expectView({ count: 120, offset, shape, strides }, { isStored });
    }),
  );
});

test.each([
  { why: "a transposed matrix", shape: [2100, 2300], strides: [1, 2100] },
  { why: "rows that are each longer than a band", shape: [2, 4_300_000], strides: [1, 2] },
  { why: "some rows of one", shape: [2100, 2300], strides: [1, 2100], rows: [1500, 1900] },
])("a view larger than memory's share is right: $why", ({ shape, strides, rows }) =>
  expectView({ count: shape[0] * shape[1], offset: 0, shape, strides }, { isStored: true }, rows),
);

const one = (changes) => pickledTensor({ count: 4, shape: [4], strides: [1], ...changes });
const doubling = `]q\0${Array.from({ length: 40 }, () => "(h\0h\0}lq\0").join("")}`;

test.each([
  ["a view past its storage", one({ offset: 1 }), "invalid-file", "needs 20 bytes"],
  ["a stride past its storage", one({ strides: [2] }), "invalid-file", "needs 28 bytes"],
  ["a negative stride", one({ strides: [-1] }), "invalid-file", "damaged"],
  ["a storage that claims too much", one({ count: 2 ** 40 }), "invalid-file", "but has 16"],
  ["a missing storage", one({}).replace(text("0"), text("1")), "invalid-file", "lacks the storage"],
  [
    "two of one name",
    `}(${text("a.b")}${one({})}${text("a")}}${text("b")}${one({})}su`,
    "invalid-file",
    "two tensors",
  ],
  ["an unknown opcode", "\xff", "invalid-file", "opcode 0xff"],
  ["an empty stack", "(R", "invalid-file", "lacks its values"],
  ["a value that was never stored", "h\x07", "invalid-file", "not stored"],
  ["a length past the end", "\x8e\0\0\0\0\0\x01\0\0", "invalid-file", "truncated"],
  ["endless expansion", one({ shape: [2 ** 40], strides: [0] }), "limit-exceeded", "100 times"],
  ["references that double", doubling, "limit-exceeded", "over the limit"],
  ["deep nesting", `}${"\x85".repeat(200)}`, "limit-exceeded", "100 levels"],
  ["a huge integer", tuple(`L${"9".repeat(5000)}\n`), "limit-exceeded", "digits"],
  ["too many opcodes", "N0".repeat(5_000_001), "limit-exceeded", "opcodes"],
])("refuses %s", (_, pickle, code, words) =>
  expect(
    openTensors(archiveOf(pickle, Buffer.alloc(16), { isStored: true })),
  ).rejects.toMatchObject(refusal(code, words)),
);

test.each(["views.pt", "views-legacy.pt"])("%s, cut short, is refused as it is opened", (name) =>
  expect(openTensors(savedBytes("torch", name).subarray(0, -30))).rejects.toMatchObject(
    refusal("invalid-file", "truncated"),
  ),
);

test("listing reads none of the storages", async () => {
  const bytes = archiveOf(
    pickledTensor({ count: 2 ** 20, shape: [2 ** 20], strides: [1] }),
    Buffer.alloc(2 ** 22),
    { isStored: true },
  );
  let total = 0;
  const read = async (offset, length) => {
    total += length;
    return bytes.subarray(offset, offset + length);
  };
  expect((await openTensors({ size: bytes.length, read })).tensors[0].byteLength).toBe(2 ** 22);
  expect(total).toBeLessThan(2 ** 17);
});

test("a quantized LSTM's weights are listed, and a tuple is a key like any other", async () => {
  const { tensors } = await openTensors(savedPath("torch", "odd.pt"));
  const matrices = tensors.filter(
    ({ name, rawDType }) =>
      name.startsWith("recurrent.0._all_weight_values.0.param") && rawDType === "torch.qint8",
  );
  expect(matrices.map(({ shape }) => shape)).toEqual([
    [4, 1],
    [4, 1],
  ]);
  expect(tensors.slice(-2).map(({ name }) => name)).toEqual(["cells.0,1", "cells.0"]);
});

test("a compiled module has the names that its state_dict has", async () => {
  const pickle = call(
    "torch._dynamo.eval_frame",
    "OptimizedModule",
    `}${text("w")}${one({})}s`,
    text("settings"),
  );
  const { tensors, metadata } = await openTensors(archiveOf(pickle, Buffer.alloc(16)));
  expect([tensors[0].name, metadata]).toEqual(["_orig_mod.w", {}]);
});

test.each(["views.pt", "views-legacy.pt"])(
  "two of %s, end to end, are not taken for one",
  (name) => {
    const bytes = savedBytes("torch", name);
    return expect(openTensors(Buffer.concat([bytes, bytes]))).rejects.toMatchObject(
      refusal("invalid-file", "end to end"),
    );
  },
);
