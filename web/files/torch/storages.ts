// A tensor is a view of a storage, which the pickle refers to and which lies outside it.

import { isCount, show } from "../../base/arguments.js";
import { packedStorage, type Storage } from "../../cast/storage.js";
import { resolveDType } from "../../dtype/dtype.js";
import { invalidFile } from "../invalid.js";
import type { OpenSource } from "../source/source.js";
import { Global, type Reference } from "./values.js";

/** What a reference says of its storage. */
export interface StorageId {
  readonly key: string;
  /** PyTorch's name, such as "float32". */
  readonly dtype: string;
  readonly byteLength: number;
  /** Old files may refer to a part of it, which starts at this element. */
  readonly first: number;
}

/** A file's storages. */
export interface Storages {
  readonly isBigEndian: boolean;
  /** Throws unless the file has all of it. */
  opener(id: StorageId): () => OpenSource;
}

/** By the start of a class's name, as in FloatStorage: its dtype, and an element's bytes. */
const STORAGE_CLASSES = new Map<string, [dtype: string, bytes: number]>([
  ["Bool", ["bool", 1]],
  ["Byte", ["uint8", 1]],
  ["Untyped", ["uint8", 1]],
  ["Char", ["int8", 1]],
  ["Short", ["int16", 2]],
  ["Int", ["int32", 4]],
  ["Long", ["int64", 8]],
  ["Half", ["float16", 2]],
  ["BFloat16", ["bfloat16", 2]],
  ["Float", ["float32", 4]],
  ["Double", ["float64", 8]],
  ["ComplexFloat", ["complex64", 8]],
  ["ComplexDouble", ["complex128", 16]],
  ["QInt8", ["qint8", 1]],
  ["QUInt8", ["quint8", 1]],
  ["QUInt4x2", ["quint4x2", 1]],
  ["QUInt2x4", ["quint2x4", 1]],
  ["QInt32", ["qint32", 4]],
]);

// PyTorch's smaller integers, such as int4, are placeholders that hold no values.
const READABLE =
  /^(bool|u?int(8|16|32|64)|bfloat16|float(16|32|64)|complex(64|128)|float8_(e4m3fn|e4m3fnuz|e5m2|e5m2fnuz|e8m0fnu)|float4_e2m1fn_x2)$/;

/** Undefined for a dtype that we have no counterpart of. */
export function storageFor(dtype: string): Storage | undefined {
  return READABLE.test(dtype) ? packedStorage(resolveDType(dtype.replace("_x2", ""))) : undefined;
}

/** Protocol 0 has the tuple as Python prints it. */
function fieldsOf(id: unknown): unknown[] {
  if (typeof id !== "string") return Array.isArray(id) ? id : [];
  const [, kind, type = "", key, count] =
    /^\('(\w+)', <class '([\w.]+)'>(?:, '(\w+)', '[\w:]+', (\d+))?/.exec(id.slice(0, 300)) ?? [];
  return [kind, new Global(type), key, "", Number(count)];
}

/** Old files keep a module's class outside the pickle too, with its source. */
export const isStorage = ({ id }: Reference): boolean => fieldsOf(id)[0] === "storage";

export function storageIdOf({ id }: Reference): StorageId {
  const [, type, key, , count, part] = fieldsOf(id);
  const name = type instanceof Global ? type.name : "";
  const [dtype, bytes = 0] = STORAGE_CLASSES.get(/\._?(\w+)Storage$/.exec(name)?.[1] ?? "") ?? [];
  if (!dtype) throw invalidFile(`A storage is of the unknown class ${show(name)}.`);
  const first: unknown = Array.isArray(part) ? part[1] : 0;
  if (!isCount(count) || !isCount(first) || (typeof key !== "string" && typeof key !== "number"))
    throw invalidFile("A storage's name or size is damaged.");
  return { key: String(key), dtype, byteLength: count * bytes, first };
}
