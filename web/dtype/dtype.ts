import {
  isObject,
  readArray,
  readBoolean,
  readCount,
  readObject,
  readOptions,
  readText,
  show,
} from "../base/arguments.js";
import { type TypedArray, typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { concatShapes } from "../shape/algebra.js";
import type { ShapeLike } from "../shape/types.js";
import { DTYPE_ROWS, REF_OFFSET } from "../tables.generated.js";
import { unwrap } from "../wasm/module.js";
import { core } from "../wasm/root.js";
import type { DType, DTypeAlias, DTypeLike, DTypeName, HandleData, NameOf } from "./types.js";

type Row = (typeof DTYPE_ROWS)[number];
type Limit = number | bigint;

// Marks DTypes, so that the ES module and the CommonJS copy of the package accept each other's.
const BRAND = Symbol.for("tensorspec.DType");

/** A DType with what the wrapper needs of it besides. */
export interface Entry extends DType {
  /** How the core knows it. */
  readonly id: number;
  readonly row: Row;
}

const methods: Omit<Entry, keyof Row["facts"] | "isRef" | "handleData" | "id" | "row"> &
  ThisType<Entry> = {
  get baseDType() {
    return this.isRef ? toEntry(this.row.facts.name) : this;
  },
  get refDType() {
    return this.isRef ? this : (find(`${this.name}_ref`) ?? null);
  },
  get realDType() {
    return this.isComplex ? toEntry(this.row.part) : this;
  },
  get arrayType() {
    return this.row.array && (globalThis[this.row.array] as new (length: number) => TypedArray);
  },
  limits(options) {
    const clips = readBoolean(
      readOptions(options, ["clipNegative"]).clipNegative,
      "clipNegative",
      true,
    );
    if (!this.row.range) return null;
    const [low, high]: readonly [Limit, Limit] = this.row.range;
    return [clips ? (typeof low === "bigint" ? 0n : 0) : low, high];
  },
  withHandleData(data) {
    if (!this.isNumpyCompatible) return create(this.row, this.isRef, readHandleData(data));
    throw new TensorSpecError(
      "unsupported-dtype",
      `Only resource and variant carry handle data; ${this.name} does not.`,
    );
  },
  isCompatibleWith(other) {
    const { name, baseDType } = toEntry(other);
    return this.name === name || this.name === baseDType.name;
  },
  equals(other) {
    return find(other)?.name === this.name;
  },
  isSubtypeOf(other) {
    return this.equals(other);
  },
  mostSpecificCommonSupertype(others) {
    return Array.isArray(others) && others.findIndex((other) => !this.equals(other)) < 0
      ? this
      : null;
  },
  toString() {
    return this.name;
  },
  toJSON() {
    return this.name;
  },
};

function create(row: Row, isRef: boolean, handleData: HandleData | null): Entry {
  const hidden = {
    id: { value: DTYPE_ROWS.indexOf(row) + (isRef ? REF_OFFSET : 0) },
    row: { value: row },
    [BRAND]: { value: true },
    [Symbol.for("nodejs.util.inspect.custom")]: { value: methods.toString },
  };
  const asRef = isRef && { name: `${row.facts.name}_ref`, enumValue: row.refEnumValue };
  return Object.freeze(
    Object.assign(Object.create(methods, hidden), row.facts, asRef, { isRef, handleData }),
  );
}

const byName = /* @__PURE__ */ (() => {
  const entries = new Map<string, Entry>();
  for (const isRef of [false, true]) {
    for (const row of DTYPE_ROWS) {
      if (isRef && row.refEnumValue === null) continue;
      const entry = create(row, isRef, null);
      entries.set(entry.name, entry);
      if (row.alias) entries.set(isRef ? `${row.alias}_ref` : row.alias, entry);
    }
  }
  return entries;
})();

function find(value: unknown): Entry | undefined {
  if (typeof value === "string") return byName.get(value);
  if (!isObject(value) || !(BRAND in value)) return undefined;
  if (Object.getPrototypeOf(value) === methods) return value as unknown as Entry;
  const twin = find(value.name);
  return twin && value.handleData ? (twin.withHandleData(value.handleData) as Entry) : twin;
}

/** The entry for a `DTypeLike`. */
export function toEntry(value: unknown): Entry {
  const entry = find(value);
  if (entry) return entry;
  if (typeof value === "string")
    return unwrap(core().refuseDTypeName(readText(value, "A dtype's name")));
  const help =
    typeof value === "number"
      ? "For an enum number, call asDType, or parseDType with a dialect."
      : undefined;
  throw new TensorSpecError(
    "unknown-dtype",
    `A dtype must be a DType or a name such as "float32", not ${show(value)}.`,
    help,
  );
}

export function isDType(value: unknown): boolean {
  return typeof value !== "string" && find(value) !== undefined;
}

/** A frozen copy, with its dtypes as names. */
export function readHandleData(value: unknown): HandleData {
  const { isSet, shapeAndType, aliasId } = readObject(value, "Handle data");
  const readElement = (element: unknown) => {
    const { dtype, shape } = readObject(element, "An element of shapeAndType");
    const checked = shape !== undefined && {
      shape: Object.freeze(concatShapes(shape as ShapeLike, [])),
    };
    return Object.freeze({ dtype: dtype === null ? null : toEntry(dtype).name, ...checked });
  };
  return Object.freeze({
    ...(isSet !== undefined && { isSet: readBoolean(isSet, "isSet", true) }),
    ...(shapeAndType !== undefined && {
      shapeAndType: Object.freeze(Array.from(readArray(shapeAndType, "shapeAndType"), readElement)),
    }),
    ...(aliasId !== undefined && { aliasId: readCount(aliasId, "aliasId") }),
  });
}

/** The dtype whose values a typed array holds natively: "float32" for "Float32Array". */
export function entryOfArray(arrayName: string | undefined): Entry | undefined {
  const match = /^(?:Big)?([A-Za-z]+\d+)(?:Clamped)?Array$/.exec(arrayName ?? "");
  return find(match?.[1]?.toLowerCase());
}

function entryOfConstructor(type: { name: string }): Entry | undefined {
  if (type.name === "Boolean") return find("bool");
  if (type.name === "String") return find("string");
  if (type.name === "BigInt") return find("int64");
  return "BYTES_PER_ELEMENT" in type
    ? entryOfArray(type.name === "Buffer" ? "Uint8Array" : type.name)
    : undefined;
}

/**
 * TensorFlow's `as_dtype`. Besides a `DTypeLike`, it takes a DataType enum number; a typed array or
 * its constructor; `Boolean`, `String` or `BigInt`; and an object with a `dtype`. Only here is a
 * number a dtype: elsewhere it could be ONNX's enum or a scalar.
 *
 * @throws {@link TensorSpecError} `unknown-dtype`, with the nearest name. {@link parseDType} is more tolerant.
 * @example
 * ```ts
 * asDType("half") === asDType(19); // true
 * asDType(new Int32Array(2)).name; // "int32"
 * asDType("bfloat16").size; // 2
 * ```
 */
export function asDType<D extends DTypeLike>(value: D): DType<NameOf<D>>;
export function asDType(
  // biome-ignore lint/complexity/noBannedTypes: it takes constructors, and BigInt, which is none.
  value: string | DType | number | ArrayBufferView | Function | { dtype: DTypeLike },
): DType;
export function asDType(value: unknown): DType {
  if (typeof value === "number") {
    const entry = listDTypes().find(({ enumValue }) => enumValue === value);
    if (entry) return entry;
    throw new TensorSpecError(
      "unknown-dtype",
      `No dtype has the number ${value} in TensorFlow's DataType enum.`,
    );
  }
  const native =
    typeof value === "function" ? entryOfConstructor(value) : entryOfArray(typedArrayName(value));
  return native ?? toEntry(isObject(value) && "dtype" in value ? value.dtype : value);
}

/**
 * Every dtype, by name and by alias.
 *
 * @example
 * ```ts
 * dtypes.float8_e4m3fn.max; // 448
 * dtypes.half === dtypes.float16; // true
 * ```
 */
export const dtypes: { readonly [D in DTypeName | DTypeAlias]: DType<NameOf<D>> } =
  /* @__PURE__ */ (() => Object.freeze(Object.setPrototypeOf(Object.fromEntries(byName), null)))();

/**
 * Each dtype once, references included.
 *
 * @example
 * ```ts
 * listDTypes().filter((type) => type.isComplex && !type.isRef).map(String); // ["complex64", "complex128"]
 * ```
 */
export function listDTypes(): DType[] {
  return Array.from(new Set(byName.values()));
}
