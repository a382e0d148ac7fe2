import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { cast, castTensor } from "tensorspec";
import { openSafetensors, readNpy, writeNpy, writeSafetensors } from "tensorspec/files";
import { entry, safetensorsFile } from "../support/files";
import { fromHex, reference, referenceBytes, toHex, toNumber } from "../support/reference";

const recorded = reference("files/files");
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());
const describeTensor = (tensor) => ({
  dtype: tensor.dtype,
  shape: tensor.shape,
  values: Array.from(castTensor(tensor, "complex128").data),
});

/** For tests/reference/files/record.py --verify, which loads them with the real libraries. */
async function keep(name, blob) {
  if (!process.env.WRITE_TO) return;
  mkdirSync(process.env.WRITE_TO, { recursive: true });
  writeFileSync(path.join(process.env.WRITE_TO, name), await bytesOf(blob));
}

describe("npy", () => {
  test.each(recorded.npy.map((row, index) => ({ ...row, index })))(
    "reads and writes $why",
    async ({ hex, opaque, dtype, shape, values, index }) => {
      const options = opaque ? { dtype } : {};
      const tensor = await readNpy(fromHex(hex), options);
      expect(describeTensor(tensor)).toEqual({ dtype, shape, values });
      expect(
        Array.from((await readNpy(fromHex(hex), { ...options, as: "complex128" })).data),
      ).toEqual(values);
      expect(await readNpy(writeNpy(tensor), options)).toEqual(tensor);
      if (opaque) await expect(readNpy(fromHex(hex))).toReject("ambiguous-dtype", "Pass the dtype");
      await keep(`${index}.npy`, writeNpy(tensor));
    },
  );

  test.each(Object.entries(recorded.refused))("refuses a %s array by name", (kind, hex) =>
    expect(readNpy(fromHex(hex))).toReject("unsupported-dtype", kind),
  );

  const good = Buffer.from(recorded.npy.find((row) => row.why === "float32").hex, "hex");
  const edited = (from, to) => Buffer.from(good.toString("latin1").replace(from, to), "latin1");

  test.each([
    ["truncated", good.subarray(0, -1)],
    ["truncated", good.subarray(0, 40)],
    ["version", edited("\x01", "\x04")],
    ["shape", edited("(2, 3)", "(2,-3)")],
    ["fortran_order", edited("False", "Fals_")],
    ["dictionary", edited("'shape':", "'shape'=")],
    ["not one of NumPy's", edited("<f4", "<f3")],
    ["a safetensors file", safetensorsFile({ __metadata__: {} })],
  ])("says: %s", (says, bytes) => expect(readNpy(bytes)).toReject("invalid-file", says));

  test("ignores what follows the array, as NumPy does", async () => {
    for (const tail of [Buffer.alloc(1), good])
      expect((await readNpy(Buffer.concat([good, tail]))).data).toEqual(
        Float32Array.of(-2, -1, 0, 1, 2, 3),
      );
  });

  test.each(Object.entries(recorded.descriptors))(
    "takes the descriptor %s",
    async (descr, { dtype, hex }) => {
      const header = `{'descr': '${descr}', 'fortran_order': False, 'shape': (), }`;
      const start = Buffer.from(
        `\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`,
        "latin1",
      );
      const tensor = await readNpy(Buffer.concat([start, fromHex(hex)]));
      expect(describeTensor(tensor)).toEqual({ dtype, shape: [], values: [1, 0] });
    },
  );

  test("refuses a dtype that the file contradicts, and a rank that NumPy lacks", async () => {
    await expect(readNpy(good, { dtype: "bfloat16" })).toReject("dtype-mismatch", "float32");
    expect(() => writeNpy({ data: new Int8Array(1), shape: Array(65).fill(1) })).toRefuse(
      "limit-exceeded",
      "64",
    );
  });

  test("shares the source's memory only when allowed to, and aligned", async () => {
    const bytes = Uint8Array.from(good);
    const shifted = Uint8Array.of(0, ...good).subarray(1);
    const results = [
      await readNpy(bytes),
      await readNpy(bytes, { copy: false }),
      await readNpy(shifted, { copy: false }),
    ];
    expect(results.map(({ data }) => [bytes.buffer, shifted.buffer].includes(data.buffer))).toEqual(
      [false, true, false],
    );
    expect(results.map(({ data }) => Array.from(data))).toEqual(
      Array(3).fill([-2, -1, 0, 1, 2, 3]),
    );
  });

  test("transposes Fortran order across chunks", async () => {
    const [rows, columns] = [1100, 1000];
    const columnMajor = Int32Array.from(
      { length: rows * columns },
      (_, i) => (i % rows) * columns + Math.floor(i / rows),
    );
    const file = Buffer.from(
      await writeNpy({ data: columnMajor, shape: [rows, columns] }).arrayBuffer(),
    );
    file.write("True ", file.indexOf("False"));
    expect((await readNpy(file)).data.every((value, i) => value === i)).toBe(true);
  });
});

describe("safetensors", () => {
  test("reads a checkpoint as recorded", async () => {
    const expected = reference("numeric/weights.expected");
    const file = await openSafetensors(referenceBytes("numeric/weights.safetensors"));
    expect([file.metadata, file.tensors.length]).toEqual([
      expected.metadata,
      expected.tensors.length,
    ]);
    for (const { name, dtype, code, shape, values } of expected.tensors) {
      expect(file.tensors).toContainEqual(
        expect.objectContaining({ name, dtype, rawDType: code, shape }),
      );
      expect(Array.from((await file.read(name, { as: "float64" })).data)).toEqual(
        values.map(toNumber),
      );
    }
  });

  test("reads and writes every dtype and any name", async () => {
    const { hex, metadata, tensors } = recorded.safetensors;
    const readAll = async (file) =>
      new Map(await Promise.all(tensors.map(async ({ name }) => [name, await file.read(name)])));
    const original = await readAll(await openSafetensors(fromHex(hex)));
    for (const { name, ...want } of tensors)
      expect(describeTensor(original.get(name))).toEqual(want);
    const written = writeSafetensors(Object.fromEntries(original), metadata);
    const again = await openSafetensors(written);
    expect([again.metadata, await readAll(again)]).toEqual([metadata, original]);
    await keep("all.safetensors", written);
  });

  test("tensors of any size keep their bytes, wherever the Blob's parts end", async () => {
    const lengths = [0, 1, 2 ** 20 - 1, 2 ** 21 + 3, 0, 2 ** 20, ...Array(3000).fill(5)];
    const tensors = lengths.map((length, index) => ({
      dtype: "int32",
      shape: [length],
      data: Int32Array.from({ length }, (_, at) => at + index),
    }));
    const file = await openSafetensors(writeSafetensors({ ...tensors }));
    for (const [index, { data }] of tensors.entries())
      expect(
        Buffer.compare(
          Buffer.from((await file.read(String(index))).data.buffer),
          Buffer.from(data.buffer),
        ),
      ).toBe(0);
  });

  test("packs float4 byte for byte as the library does", async () => {
    for (const { dtype, shape, elements, safetensorsFile: hex } of reference("numeric/packing")
      .torch) {
      const tensor = { dtype, shape, data: fromHex(elements) };
      expect(await (await openSafetensors(fromHex(hex))).read("t")).toEqual(tensor);
      expect(toHex(await bytesOf(writeSafetensors({ t: tensor })))).toBe(hex);
    }
  });

  test("round-trips the narrowest types", async () => {
    const names = ["float4_e2m1fn", "float6_e2m3fn", "float6_e3m2fn", "float8_e8m0fnu"];
    const blob = writeSafetensors(
      Object.fromEntries(
        names.map((dtype) => [dtype, { dtype, shape: [4], data: cast([0.5, 1, 2, 4], dtype) }]),
      ),
    );
    const file = await openSafetensors(blob);
    for (const name of names)
      expect((await file.read(name, { as: "float32" })).data).toEqual(
        Float32Array.of(0.5, 1, 2, 4),
      );
    await keep("narrow.safetensors", blob);
  });

  test.each(reference("numeric/packing").safetensorsSizes)(
    "$code $shape takes $bytes bytes",
    async ({ code, shape, bytes }) => {
      const size = bytes ?? Math.ceil((shape.reduce((a, b) => a * b, 1) * Number(code[1])) / 8);
      const opened = openSafetensors(safetensorsFile({ t: entry(code, shape, 0, size) }, size));
      if (bytes === null) await expect(opened).toReject("invalid-file", "does not match its shape");
      else expect((await opened).tensors[0].byteLength).toBe(bytes);
    },
  );

  test("takes null metadata, unaligned data, and a dtype that it doesn't know", async () => {
    const header = { __metadata__: null, odd: entry("Q3", [9], 0, 1), one: entry("F32", [], 1, 5) };
    const file = await openSafetensors(safetensorsFile(header, [7, 0, 0, 128, 63]));
    expect([file.metadata, file.tensors[0].dtype, (await file.read("one")).data]).toEqual([
      {},
      null,
      Float32Array.of(1),
    ]);
    await expect(file.read("odd")).toReject("unsupported-dtype", "Q3");
    await expect(file.read("toString")).toReject("invalid-argument", "no tensor");
  });

  const u8 = (start, end) => entry("U8", [end - start], start, end);
  test.each([
    ["truncated", Buffer.alloc(3)],
    ["truncated", safetensorsFile({ a: u8(0, 4) }).subarray(0, 20)],
    ["past the end", safetensorsFile({ a: u8(0, 2 ** 40 + 1) }, 4)],
    ["trailing", safetensorsFile({ a: u8(0, 4) }, 5)],
    ["file handle", safetensorsFile({ a: u8(0, 2 ** 32 + 4) }, 4)],
    ["UTF-8 JSON", safetensorsFile(Buffer.from('{"\xff":1}', "latin1"))],
    ["UTF-8 JSON", safetensorsFile("{")],
    ...[
      "",
      "{,}",
      '{"a"}',
      '{"__metadata__":null,}',
      "{}{}",
      "{]",
      '{"a":[}]}',
      "{a:1}",
      '{"a',
    ].map((json) => ["UTF-8 JSON", safetensorsFile(json)]),
    ["JSON object", safetensorsFile("[]")],
    ["duplicate", safetensorsFile('{"__metadata__":{"a":"1","a":"2"}}')],
    [
      "duplicate",
      safetensorsFile(`{"a":${JSON.stringify(u8(0, 0))},"\\u0061":${JSON.stringify(u8(0, 0))}}`),
    ],
    ["overlap", safetensorsFile({ a: u8(0, 4), b: u8(3, 5) }, 5)],
    ["gap", safetensorsFile({ a: u8(1, 4) }, 4)],
    ["does not match its shape", safetensorsFile({ a: entry("F32", [2], 0, 4) }, 4)],
    ["too large", safetensorsFile({ a: entry("F32", [2 ** 40, 2 ** 40], 0, 0) })],
    ["whole numbers", safetensorsFile({ a: entry("F32", [null], 0, 4) }, 4)],
    ["data_offsets", safetensorsFile({ a: entry("U8", [0], 4, 0) })],
    ["names to strings", safetensorsFile({ __metadata__: { a: 1 } })],
    ["Git LFS", Buffer.from("version https://git-lfs.github.com/spec/v1\noid sha256:0\n")],
    ["HTML", Buffer.from("\n<!DOCTYPE html><title>404</title>")],
    ["zip", Buffer.from("PK\x03\x04\x14\0\0\0")],
    ["plain text", Buffer.from("Entry not found")],
    ["GGUF", Buffer.from("GGUF\x03\0\0\0")],
    ["readNpy", fromHex(recorded.npy[0].hex)],
  ])("says: %s", (says, bytes) => expect(openSafetensors(bytes)).toReject("invalid-file", says));

  test.each([
    ["partial last byte", { t: { dtype: "float4_e2m1fn", shape: [3], data: new Uint8Array(3) } }],
    ["has no int4", { t: { dtype: "int4", shape: [2], data: new Int8Array(2) } }],
    ["__metadata__", { __metadata__: { shape: [], data: new Int8Array(1) } }],
  ])("will not write: %s", (says, tensors) => {
    expect(() => writeSafetensors(tensors)).toRefuse(undefined, says);
  });
});
