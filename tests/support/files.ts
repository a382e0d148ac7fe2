import { crc32, deflateRawSync } from "node:zlib";
import { cast } from "tensorspec";
import { projectPath } from "./reference";

export const recordedFile = (name) => projectPath("tests", "reference", "quant", name);

export const tensorOf = (values, dtype = "float32", shape = [values.length]) => ({
  dtype,
  shape,
  data: cast(values, dtype),
});

/** A safetensors file with any header at all. */
export function safetensorsFile(header, data = 0) {
  const json = Buffer.isBuffer(header)
    ? header
    : Buffer.from(typeof header === "string" ? header : JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  return Buffer.concat([
    length,
    json,
    typeof data === "number" ? Buffer.alloc(data) : Buffer.from(data),
  ]);
}

export const entry = (dtype, shape, start, end) => ({ dtype, shape, data_offsets: [start, end] });

const u32 = (number) => Buffer.from(Uint32Array.of(number).buffer);
const u64 = (number) => Buffer.from(BigUint64Array.of(BigInt(number)).buffer);
const text = (string) => Buffer.concat([u64(Buffer.byteLength(string)), Buffer.from(string)]);

function ggufValue(value) {
  if (typeof value === "string") return [u32(8), text(value)];
  const [type, write] = typeof value[0] === "number" ? [5, u32] : [8, text];
  return [u32(9), u32(type), u64(value.length), Buffer.concat(value.map(write))];
}

/** A GGUF file whose metadata is strings and lists, and whose tensors may say anything. */
export function ggufFile(metadata, tensors = [], data = Buffer.alloc(0)) {
  const header = Buffer.concat([
    Buffer.from("GGUF"),
    u32(3),
    u64(tensors.length),
    u64(Object.keys(metadata).length),
    ...Object.entries(metadata).flatMap(([key, value]) => [text(key), ...ggufValue(value)]),
    ...tensors.flatMap(({ name, shape, type, offset }) => [
      text(name),
      u32(shape.length),
      ...shape.toReversed().map(u64),
      u32(type),
      u64(offset),
    ]),
  ]);
  return Buffer.concat([header, Buffer.alloc(-header.length & 31), data]);
}

/** A zip archive, deflated unless it says. Each member may state a `size` or a `crc` that is not its own. */
export function zipFile(members, { isStored = false } = {}) {
  const [body, directory] = [[], []];
  for (const { name, data, size = data.length, crc = crc32(data) } of members) {
    const packed = isStored ? data : deflateRawSync(data);
    const shared = Buffer.concat([
      Buffer.of(20, 0, 0, 0, isStored ? 0 : 8, 0),
      u32(0),
      u32(crc),
      u32(packed.length),
      u32(size),
      u32(name.length),
    ]);
    directory.push(
      Buffer.from("PK\x01\x02\x14\0"),
      shared,
      Buffer.alloc(10),
      u32(Buffer.concat(body).length),
      Buffer.from(name),
    );
    body.push(Buffer.from("PK\x03\x04"), shared, Buffer.from(name), packed);
  }
  const [start, listing] = [Buffer.concat(body), Buffer.concat(directory)];
  const end = [
    Buffer.from("PK\x05\x06"),
    u32(0),
    u32(members.length * 0x10001),
    u32(listing.length),
    u32(start.length),
    Buffer.alloc(2),
  ];
  return Buffer.concat([start, listing, ...end]);
}

export const bytesOfBlob = async (blob) => Buffer.from(await blob.arrayBuffer());
