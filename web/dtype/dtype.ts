import {
  isObject,
  readArray,
  readBoolean,
  readCount,
  readObject,
  readOptions,
  show,
} from "../base/arguments.js";
import { typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { readShape } from "../shape/read.js";
import { DTYPE_ROWS, REF_OFFSET } from "../tables.generated.js";
import { meaningOf, unknownName } from "./spellings.js";
import type { DType, DTypeAlias, DTypeLike, DTypeName, HandleData, NameOf } from "./types.js";

type Row = (typeof DTYPE_ROWS)[number];
type Limit = number | bigint;

// Marks DTypes, so that the ES module and the CommonJS copy of the package accept each other's.
const BRAND = /* @__PURE__ */ Symbol.for("tensorspec.DType");

/** A DType with what the wrapper needs of it besides. */
export interface DTypeRecord extends DType {
  /** How the core knows it. */
  readonly id: number;
  readonly row: Row;
}

const methods: Omit<DTypeRecord, keyof Row["facts"] | "isRef" | "handleData" | "id" | "row"> &
  ThisType<DTypeRecord> = {
  get baseDType() {
    return this.isRef ? resolveDType(this.row.facts.name) : this;
  },
  get refDType() {
    return this.isRef ? this : (find(`${this.name}_ref`) ?? null);
  },
  get realDType() {
    return this.isComplex ? resolveDType(this.row.part) : this;
  },
  get arrayType() {
    return this.row.array && (globalThis[this.row.array] as NonNullable<DType["arrayType"]>);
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
    const { name, baseDType } = resolveDType(other);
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

function create(row: Row, isRef: boolean, handleData: HandleData | null): DTypeRecord {
  const hidden = {
    id: { value: DTYPE_ROWS.indexOf(row) + (isRef ? REF_OFFSET : 0) },
    row: { value: row },
    [BRAND]: { value: true },
    [Symbol.for("nodejs.util.inspect.custom")]: { value: methods.toString },
  };
  const asRef = isRef && { name: `${row.facts.name}_ref`, enumValue: row.refEnumValue };
  // A literal keeps the layout that the engine reads fastest, where `Object.assign` would lose it.
  const fields = { __proto__: methods, ...row.facts, ...asRef, isRef, handleData };
  return Object.freeze(Object.defineProperties(fields, hidden)) as unknown as DTypeRecord;
}

const byName = /* @__PURE__ */ (() => {
  const records = new Map<string, DTypeRecord>();
  for (const isRef of [false, true]) {
    for (const row of DTYPE_ROWS) {
      if (isRef && row.refEnumValue === null) continue;
      const record = create(row, isRef, null);
      records.set(record.name, record);
      if (row.alias) records.set(isRef ? `${row.alias}_ref` : row.alias, record);
    }
  }
  return records;
})();

function find(value: unknown): DTypeRecord | undefined {
  if (typeof value === "string") return byName.get(value);
  if (!isObject(value) || !(BRAND in value)) return undefined;
  if (Object.getPrototypeOf(value) === methods) return value as unknown as DTypeRecord;
  const twin = find(value.name);
  return twin && value.handleData ? (twin.withHandleData(value.handleData) as DTypeRecord) : twin;
}

/** The record of a `DTypeLike`. */
export function resolveDType(value: unknown): DTypeRecord {
  const record = find(value);
  if (record) return record;
  if (typeof value === "string") throw unknownName(value, byName);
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

/** For another library's name of a dtype, such as ONNX Runtime's "float" or "tensor(int64)". */
export function resolveSpelling(text: string): DTypeRecord {
  return find(text) ?? resolveDType(meaningOf(text, byName) ?? text);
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
      shape: Object.freeze(readShape(shape)),
    };
    return Object.freeze({ dtype: dtype === null ? null : resolveDType(dtype).name, ...checked });
  };
  return Object.freeze({
    ...(isSet !== undefined && { isSet: readBoolean(isSet, "isSet", true) }),
    ...(shapeAndType !== undefined && {
      shapeAndType: Object.freeze(Array.from(readArray(shapeAndType, "shapeAndType"), readElement)),
    }),
    ...(aliasId !== undefined && { aliasId: readCount(aliasId, "aliasId") }),
  });
}

const byArrayName = /* @__PURE__ */ new Map<string | undefined, DTypeRecord>();

/** The dtype whose values a typed array holds natively: "float32" for "Float32Array". */
export function dtypeOfArray(arrayName: string | undefined): DTypeRecord | undefined {
  const known = byArrayName.get(arrayName);
  if (known || arrayName === undefined) return known;
  const dtype = find(
    /^(?:Big)?([A-Za-z]+\d+)(?:Clamped)?Array$/.exec(arrayName)?.[1]?.toLowerCase(),
  );
  if (dtype) byArrayName.set(arrayName, dtype);
  return dtype;
}

function dtypeOfConstructor(type: { name: string }): DTypeRecord | undefined {
  if (type.name === "Boolean") return find("bool");
  if (type.name === "String") return find("string");
  if (type.name === "BigInt") return find("int64");
  return "BYTES_PER_ELEMENT" in type
    ? dtypeOfArray(type.name === "Buffer" ? "Uint8Array" : type.name)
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
    const record = listDTypes().find(({ enumValue }) => enumValue === value);
    if (record) return record;
    throw new TensorSpecError(
      "unknown-dtype",
      `No dtype has the number ${value} in TensorFlow's DataType enum.`,
    );
  }
  const native =
    typeof value === "function" ? dtypeOfConstructor(value) : dtypeOfArray(typedArrayName(value));
  return native ?? resolveDType(isObject(value) && "dtype" in value ? value.dtype : value);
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
