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
