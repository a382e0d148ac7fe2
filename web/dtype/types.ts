import type { TypedArray } from "../base/bytes.js";
import type { ShapeLike } from "../shape/types.js";
import type { DTYPE_ROWS } from "../tables.generated.js";

type Row = (typeof DTYPE_ROWS)[number];
type NameIn<R extends Row> = R["facts"]["name"];
type AliasIn<R extends Row> = NonNullable<R["alias"]>;
type WithRefs<Name extends string> = Name | `${Name}_ref`;
type WithoutRef<Name> = Name extends `${infer Base}_ref` ? Base : Name;
type RowFor<Name, R extends Row = Row> = R extends unknown
  ? Name extends NameIn<R> | AliasIn<R>
    ? R
    : never
  : never;

/** Every dtype's name: `"float32" | "bfloat16" | "int32_ref" | …`. */
export type DTypeName = NameIn<Row> | WithRefs<NameIn<Extract<Row, { refEnumValue: number }>>>;

/** TensorFlow's other names for float16, float32 and float64, and for their references. */
export type DTypeAlias = WithRefs<AliasIn<Row>>;

/** A DType, its name, or one of TensorFlow's aliases ("half", "float", "double"). */
export type DTypeLike = DType | DTypeName | DTypeAlias;

/** The name that a `DTypeLike` stands for: `NameOf<"half">` is `"float16"`. */
export type NameOf<D extends DTypeLike> =
  D extends DType<infer Name>
    ? Name
    : D extends DTypeName
      ? D
      : D extends `${infer Alias}_ref`
        ? `${NameIn<RowFor<Alias>>}_ref` & DTypeName
        : NameIn<RowFor<D>>;

// What the engine allocates. Spelled this way, it also compiles before TypeScript 5.7.
type Fresh<A extends TypedArray> = ReturnType<A["slice"]>;

interface Arrays {
  Int8Array: Fresh<Int8Array>;
  Uint8Array: Fresh<Uint8Array>;
  Int16Array: Fresh<Int16Array>;
  Uint16Array: Fresh<Uint16Array>;
  Int32Array: Fresh<Int32Array>;
  Uint32Array: Fresh<Uint32Array>;
  BigInt64Array: Fresh<BigInt64Array>;
  BigUint64Array: Fresh<BigUint64Array>;
  Float32Array: Fresh<Float32Array>;
  Float64Array: Fresh<Float64Array>;
}

/**
 * The typed array that stores a dtype: `ArrayOf<"float32">` is Float32Array.
 *
 * float16 and bfloat16 are bits in a Uint16Array, and smaller floats bits in a Uint8Array. bool is a
 * Uint8Array. int2 and int4 are signed values in an Int8Array, of which only the low bits are read.
 * Complex types are interleaved pairs, and quantized types their integers.
 */
export type ArrayOf<D> = Arrays[NonNullable<
  RowFor<WithoutRef<D extends DType<infer Name> ? Name : D>>["array"]
>];

// As a table, it lets a DType<"float32"> pass for any DType, which a conditional type would not.
type ArrayTypes = {
  [Name in DTypeName]: [ArrayOf<Name>] extends [never]
    ? null
    : new (
        length: number,
      ) => ArrayOf<Name>;
};

/** What a resource or a variant holds. */
export interface HandleData {
  /** Defaults to true. */
  isSet?: boolean;
  /** A null dtype is DT_INVALID: not known statically. */
  shapeAndType?: readonly { dtype: DTypeLike | null; shape?: ShapeLike }[];
  aliasId?: number;
}

/** Interned and frozen: `asDType("half") === asDType(19)`. Prints and serialises as its name. */
export interface DType<Name extends DTypeName = DTypeName> {
  readonly name: Name;
  /** Its number in TensorFlow's DataType enum; null for a type that only ml_dtypes has. */
  readonly enumValue: number | null;
  /** Bytes, as `tf.DType.size`: 1 for sub-byte types; 0 for string, resource and variant. */
  readonly size: number;
  readonly bits: number;
  readonly isBool: boolean;
  readonly isInteger: boolean;
  readonly isUnsigned: boolean;
  readonly isFloating: boolean;
  readonly isComplex: boolean;
  readonly isQuantized: boolean;
  /** As TensorFlow has it, so false for float8 and int4. `isCastable` says what `cast` takes. */
  readonly isNumeric: boolean;
  readonly isCastable: boolean;
  readonly isNumpyCompatible: boolean;
  readonly isRef: boolean;
  readonly baseDType: DType;
  readonly refDType: DType | null;
  readonly realDType: DType;
  /** Null where TensorFlow raises. bigint for 64-bit integers. */
  readonly min: number | bigint | null;
  readonly max: number | bigint | null;
  /** Intensity limits. `clipNegative` defaults to true, which is TensorFlow's `limits`. */
  limits(options?: { clipNegative?: boolean }): [number | bigint, number | bigint] | null;
  /** The typed array that stores it: Uint16Array for bfloat16. Null for string, resource and variant. */
  readonly arrayType: ArrayTypes[Name];
  /** Resource and variant only. A DType that carries it is not interned, and equals its plain self. */
  readonly handleData: HandleData | null;
  withHandleData(data: HandleData): DType<Name>;
  /** One-way, as in TensorFlow: `other` may be this type's reference. */
  isCompatibleWith(other: DTypeLike): boolean;
  /** These three answer false or null, not with an error, for a value that is no dtype. */
  equals(other: unknown): boolean;
  isSubtypeOf(other: unknown): boolean;
  mostSpecificCommonSupertype(others: readonly unknown[]): DType | null;
  toString(): Name;
  toJSON(): Name;
}

/** The layout and limits of a float type. */
export interface FloatInfo {
  bits: number;
  exponentBits: number;
  mantissaBits: number;
  bias: number;
  min: number;
  max: number;
  eps: number;
  smallestNormal: number;
  smallestSubnormal: number;
  hasInfinity: boolean;
  hasNaN: boolean;
  hasNegativeZero: boolean;
}

/** The limits of an integer type; bigints for 64 bits. */
export interface IntegerInfo<Limit extends number | bigint = number | bigint> {
  bits: number;
  min: Limit;
  max: Limit;
}

/** What holds an integer type's values: bigint for 64 bits, and otherwise number. */
export type IntegerOf<Name> = Name extends WithRefs<"int64" | "uint64"> ? bigint : number;
