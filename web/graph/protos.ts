import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { wrongArgument } from "../base/arguments.js";
import { bytesOf, regionOf } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { decodeUtf8, encodeUtf8 } from "../base/utf8.js";
import { asDType, resolveDType } from "../dtype/dtype.js";
import type { DType, DTypeLike } from "../dtype/types.js";
import { MAX_ITEMS, MAX_NESTING } from "../tables.generated.js";
import type { FullType, FullTypeLike } from "./types.js";
import { canonical, tooDeep, typeIdNumber } from "./write.js";

// Field numbers, from TensorFlow's types.proto and full_type.proto.
const DATATYPE = 1;
const TYPE_ID = 1;
const ARGS = 2;
const S = 3;
const I = 4;

type FieldReader = (reader: BinaryReader, field: number, wireType: WireType) => boolean;

/** Offers each field to `readField`, and skips those that it declines. */
function readFields(bytes: Uint8Array, readField: FieldReader): void {
  const reader = new BinaryReader(bytes, decodeUtf8);
  while (reader.pos < reader.len) {
    const [field, wireType] = reader.tag();
    if (wireType === WireType.EndGroup) throw new Error("a group ends that never started");
    if (!readField(reader, field, wireType)) reader.skip(wireType, field);
  }
}

function decode<T>(value: unknown, message: string, read: (bytes: Uint8Array) => T): T {
  const region = regionOf(value, "The input");
  if (!region) throw wrongArgument("The input", "a Uint8Array", value);
  try {
    return read(bytesOf(region));
  } catch (cause) {
    if (cause instanceof TensorSpecError) throw cause;
    const problem = `The bytes are not a ${message}: they are truncated or malformed (${(cause as Error).message}).`;
    throw new TensorSpecError("invalid-argument", problem, undefined, { cause });
  }
}

/**
 * The bytes of TensorFlow's SerializedDType message.
 *
 * @throws {@link TensorSpecError} `unsupported-dtype` for a type that only ml_dtypes has.
 * @example
 * ```ts
 * encodeDType("float32"); // Uint8Array.of(0x08, 0x01)
 * ```
 */
export function encodeDType(dtype: DTypeLike): Uint8Array {
  const { name, enumValue } = resolveDType(dtype);
  if (enumValue === null)
    throw new TensorSpecError(
      "unsupported-dtype",
      `${name} has no number in TensorFlow's DataType enum.`,
    );
  return new BinaryWriter(encodeUtf8).tag(DATATYPE, WireType.Varint).int32(enumValue).finish();
}

/** Reads a SerializedDType message. Unknown fields are skipped. */
export function decodeDType(bytes: Uint8Array): DType {
  return decode(bytes, "SerializedDType", (input) => {
    let enumValue = 0;
    readFields(input, (reader, field, wireType) => {
      const isKnown = field === DATATYPE && wireType === WireType.Varint;
      if (isKnown) enumValue = reader.int32();
      return isKnown;
    });
    return asDType(enumValue);
  });
}

function writeMessage(writer: BinaryWriter, { typeId, args = [], s, i }: FullType): BinaryWriter {
  if (typeId !== undefined) writer.tag(TYPE_ID, WireType.Varint).int32(typeIdNumber(typeId));
  for (const arg of args)
    writeMessage(writer.tag(ARGS, WireType.LengthDelimited).fork(), arg).join();
  if (s !== undefined) writer.tag(S, WireType.LengthDelimited).string(s);
  if (i !== undefined) writer.tag(I, WireType.Varint).int64(i);
  return writer;
}

/** The bytes of TensorFlow's FullTypeDef message. */
export function encodeFullType(type: FullTypeLike): Uint8Array {
  return writeMessage(new BinaryWriter(encodeUtf8), canonical(type)).finish();
}

/**
 * Reads a FullTypeDef message. Unknown fields are skipped.
 *
 * @throws {@link TensorSpecError} `invalid-argument` for truncated or malformed bytes.
 */
export function decodeFullType(bytes: Uint8Array): FullType {
  let nodes = 0;
  function readMessage(input: Uint8Array, depth: number): object {
    if (depth > MAX_NESTING) throw tooDeep();
    if (++nodes > MAX_ITEMS)
      throw new TensorSpecError(
        "limit-exceeded",
        `The type is over the limit of ${MAX_ITEMS} nodes.`,
      );
    let typeId = 0;
    let attribute = {};
    const args: object[] = [];
    readFields(input, (reader, field, wireType) => {
      const isNumber = wireType === WireType.Varint;
      const isBytes = wireType === WireType.LengthDelimited;
      if (field === TYPE_ID && isNumber) typeId = reader.int32();
      else if (field === ARGS && isBytes) args.push(readMessage(reader.bytes(), depth + 1));
      else if (field === S && isBytes) attribute = { s: reader.string() };
      else if (field === I && isNumber) attribute = { i: reader.int64() };
      else return false;
      return true;
    });
    return { typeId, args, ...attribute };
  }
  return canonical(decode(bytes, "FullTypeDef", (input) => readMessage(input, 1)));
}
