// The types of GGUF's metadata and tensors, for reading and writing alike.

// biome-ignore format: it reads best as a table.
/** By GGUF's number: a name, and for a number or a bool, its bytes and DataView's word for it. */
export const VALUE_TYPES = [
  ["uint8",   1, "Uint8"],
  ["int8",    1, "Int8"],
  ["uint16",  2, "Uint16"],
  ["int16",   2, "Int16"],
  ["uint32",  4, "Uint32"],
  ["int32",   4, "Int32"],
  ["float32", 4, "Float32"],
  ["bool",    1, "Uint8"],
  ["string"],
  ["array"],
  ["uint64",  8, "BigUint64"],
  ["int64",   8, "BigInt64"],
  ["float64", 8, "Float64"],
] as const;

/** The type of a single value in GGUF's metadata. */
export type GgufScalar = Exclude<(typeof VALUE_TYPES)[number][0], "array">;

/** How GGUF stores a value. For an array of arrays, it lists the type of each. */
export type GgufType = GgufScalar | `${GgufScalar}[]` | readonly GgufType[];

/** By GGML's number. */
export const PLAIN_TYPES: Record<number, [rawDType: string, dtype: string]> = {
  0: ["F32", "float32"],
  1: ["F16", "float16"],
  24: ["I8", "int8"],
  25: ["I16", "int16"],
  26: ["I32", "int32"],
  27: ["I64", "int64"],
  28: ["F64", "float64"],
  30: ["BF16", "bfloat16"],
};

export const DEFAULT_ALIGNMENT = 32;

// These two let metadata that was read be written back as it was, although it is plain data.
export const typesOfMetadata = /* @__PURE__ */ new WeakMap<object, Record<string, GgufType>>();
/** For a list of strings, those that were not UTF-8, by their place. */
export const undecodedIn = /* @__PURE__ */ new WeakMap<object, Map<number, Uint8Array>>();
