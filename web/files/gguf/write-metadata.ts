// Writes metadata, with the type that is stated for each value or else the likeliest.

import { show, wrongArgument } from "../../base/arguments.js";
import { isList, typedArrayName } from "../../base/bytes.js";
import { TensorSpecError } from "../../base/error.js";
import { MAX_NESTING } from "../../tables.generated.js";
import type { HeaderWriter } from "./header-writer.js";
import { undecodedIn, VALUE_TYPES } from "./types.js";

const numberOf = (name: string): number => VALUE_TYPES.findIndex(([each]) => each === name);

/** JavaScript can't tell 10000 from 10000.0, and llama.cpp refuses the wrong type for these keys. */
const TYPES_BY_KEY: [key: RegExp, type: string][] = [
  [
    /(epsilon|freq_base\w*|scale|factor|softcapping|scores|clamp_kqv|alibi_bias|multiplier)$/,
    "float32",
  ],
  [/^split\.(no|count)$/, "uint16"],
  [/token_type$|^split\.tensors\.count$/, "int32"],
];

const isWhole = (value: unknown): value is number | bigint =>
  typeof value === "bigint" || Number.isSafeInteger(value);

function holds(type: string, value: unknown): boolean {
  if (type === "string") return typeof value === "string" && !/\p{Surrogate}/u.test(value);
  if (type === "bool") return typeof value === "boolean";
  if (type === "float64") return typeof value === "number";
  if (type === "float32")
    return (
      typeof value === "number" && Number.isFinite(Math.fround(value)) === Number.isFinite(value)
    );
  const wrap = type.startsWith("u") ? BigInt.asUintN : BigInt.asIntN;
  return isWhole(value) && BigInt(value) === wrap(Number(type.replace(/u?int/, "")), BigInt(value));
}

/** The first that holds them all. llama.cpp has a single count as uint32, and a list of them as int32. */
function likeliestFor(key: string, values: readonly unknown[], isInList: boolean): string {
  const integers = values.some((each) => typeof each === "bigint")
    ? []
    : isInList
      ? ["int32", "uint32"]
      : ["uint32", "int32"];
  const candidates = [
    ...TYPES_BY_KEY.filter(([pattern]) => pattern.test(key)).map(([, type]) => type),
    ...["string", "bool", ...integers, "uint64", "int64", "float32", "float64"],
  ];
  return candidates.find((type) => values.every((value) => holds(type, value))) ?? "string";
}

function writeScalar(writer: HeaderWriter, key: string, value: unknown, type: string): void {
  const [, bytes, word] = VALUE_TYPES[numberOf(type)] ?? [];
  if (!holds(type, value))
    throw wrongArgument(`The metadata value of ${show(key)}`, `a valid ${type}`, value);
  if (!word) writer.string(value as string);
  else if (word === "BigInt64" || word === "BigUint64")
    writer.add(bytes, (view, at) => view[`set${word}`](at, BigInt(value as number), true));
  else writer.add(bytes, (view, at) => view[`set${word}`](at, Number(value), true));
}

function readScalarType(key: string, type: unknown): string {
  if (typeof type === "string" && type !== "array" && numberOf(type) >= 0) return type;
  throw wrongArgument(`The type of ${show(key)}`, "one of GGUF's, and fit its value", type);
}

function writeList(
  writer: HeaderWriter,
  key: string,
  list: ArrayLike<unknown>,
  stated: unknown,
  depth: number,
): void {
  if (depth >= MAX_NESTING)
    throw new TensorSpecError(
      "limit-exceeded",
      `The metadata nests past the limit of ${MAX_NESTING} levels.`,
    );
  const items = Array.from(list);
  if (Array.isArray(stated) || (stated === undefined && isList(items[0]))) {
    writer.uint32(numberOf("array")).count(items.length);
    for (const [i, inner] of items.entries()) {
      if (!isList(inner)) throw wrongArgument(`Each item of ${show(key)}`, "an array", inner);
      writeList(writer, key, inner, (stated as unknown[] | undefined)?.[i], depth + 1);
    }
    return;
  }
  const ofArray = VALUE_TYPES.find(([, , word]) => `${word}Array` === typedArrayName(list))?.[0];
  const named =
    typeof stated === "string" && stated.endsWith("[]") ? stated.slice(0, -2) : stated && [stated];
  const type = readScalarType(key, named ?? ofArray ?? likeliestFor(key, items, true));
  writer.uint32(numberOf(type)).count(items.length);
  const undecoded = undecodedIn.get(list);
  for (const [i, item] of items.entries()) {
    const bytes = undecoded?.get(i);
    if (bytes && new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) === item)
      writer.string(bytes);
    else writeScalar(writer, key, item, type);
  }
}

export function writeEntry(
  writer: HeaderWriter,
  key: string,
  value: unknown,
  stated: unknown,
): void {
  writer.string(key);
  if (isList(value)) {
    writeList(writer.uint32(numberOf("array")), key, value, stated, 0);
    return;
  }
  const type = readScalarType(key, stated ?? likeliestFor(key, [value], false));
  writeScalar(writer.uint32(numberOf(type)), key, value, type);
}
