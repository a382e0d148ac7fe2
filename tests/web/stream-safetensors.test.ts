import { cast } from "tensorspec";
import { openTensors, streamSafetensors, writeSafetensors } from "tensorspec/files";
import { bytesOfBlob } from "../support/files";

const streamed = (tensors, metadata) =>
  bytesOfBlob(new Response(streamSafetensors(tensors, metadata)));

/** Three elements at a time, in one array that is filled again. */
async function* inThrees(data) {
  const piece = new data.constructor(3);
  for (let i = 0; i < data.length; i += 3) {
    piece.set(data.subarray(i, i + 3));
    yield piece;
  }
}

test("gives the bytes that writeSafetensors does, however the data comes", async () => {
  const values = [0, 0.5, 1, 1.5, 2, 3, 4, 6, -1, -2, -3, -4];
  const dtypes = ["float4_e2m1fn", "bool", "bfloat16", "float6_e3m2fn", "int64", "float32"];
  const tensors = dtypes.map((dtype) => ({
    dtype,
    shape: [2, 6],
    data: cast(values, dtype),
    packed: false,
  }));
  const wanted = await bytesOfBlob(
    writeSafetensors(Object.fromEntries(tensors.map((each) => [each.dtype, each])), { a: "b" }),
  );
  for (const give of [({ data }) => data, async (tensor) => tensor, ({ data }) => inThrees(data)]) {
    const listed = tensors.map((each) => ({ ...each, name: each.dtype, data: () => give(each) }));
    expect(await streamed(listed, { a: "b" })).toEqual(wanted);
  }
});

test.each([
  { why: "a piece is copied", dtype: "uint8", copy: undefined, want: [1, 2], isView: false },
  { why: "unless it says", dtype: "uint8", copy: false, want: [1, 2], isView: true },
  { why: "a bool is still made 0 or 1", dtype: "bool", copy: false, want: [1, 1], isView: false },
])("$why", async ({ dtype, copy, want, isView }) => {
  const data = Uint8Array.of(1, 2);
  const tensor = { name: "x", dtype, shape: [2], data: () => ({ data, copy }) };
  const reader = streamSafetensors([tensor]).getReader();
  await reader.read();
  const { value } = await reader.read();
  expect([[...value], value.buffer === data.buffer]).toEqual([want, isView]);
});

test("asks for data only when its turn comes, and stops asking when it is cancelled", async () => {
  const events = [];
  async function* data() {
    try {
      events.push("started");
      yield* inThrees(new Int8Array(6));
    } finally {
      events.push("stopped");
    }
  }
  const reader = streamSafetensors(
    ["a", "b"].map((name) => ({ name, dtype: "int8", shape: [6], data })),
  ).getReader();
  await reader.read();
  expect(events).toEqual([]);
  await reader.read();
  await reader.cancel();
  expect(events).toEqual(["started", "stopped"]);
});

test("can be cancelled while it waits for data", async () => {
  let asked;
  const isAsked = new Promise((resolve) => {
    asked = resolve;
  });
  const data = () => new Promise(() => asked());
  const reader = streamSafetensors([{ name: "a", dtype: "int8", shape: [1], data }]).getReader();
  await reader.read();
  const waiting = reader.read();
  await isAsked;
  await reader.cancel();
  expect((await waiting).done).toBe(true);
});

test.each([
  ["shape-mismatch", "data has 1", new Uint16Array(1)],
  ["shape-mismatch", "data has more", new Uint16Array(3)],
  ["dtype-mismatch", "Float32Array", new Float32Array(2)],
  ["dtype-mismatch", "bfloat16", { data: new Uint16Array(2), dtype: "bfloat16" }],
  ["dtype-mismatch", "uint16", { data: new Uint16Array(2), type: "uint16", dims: [2] }],
  ["invalid-argument", "typed array", [1, 2]],
])("errors with %s: %s", (code, says, piece) =>
  expect(streamed([{ name: "a", dtype: "float16", shape: [2], data: () => piece }])).toReject(
    code,
    says,
  ),
);

test("refuses a bad list at once", () => {
  const tensor = { name: "a", dtype: "int8", shape: [], data: () => new Int8Array(1) };
  expect(() => streamSafetensors([tensor, tensor])).toRefuse("invalid-argument", "two tensors");
  expect(() => streamSafetensors([{ ...tensor, data: new Int8Array(1) }])).toRefuse(
    "invalid-argument",
    "a function",
  );
});

test("both writers take packed values", async () => {
  const packed = {
    data: Uint8Array.of(0x21, 0xf3),
    dtype: "float4_e2m1fn",
    shape: [2, 2],
    packed: true,
  };
  const streamed = streamSafetensors([{ ...packed, name: "w", data: () => packed }]);
  for (const blob of [writeSafetensors({ w: packed }), await new Response(streamed).blob()])
    expect((await (await openTensors(blob)).read("w", { as: "float32" })).data).toEqual(
      Float32Array.of(0.5, 1, 1.5, -6),
    );
});
