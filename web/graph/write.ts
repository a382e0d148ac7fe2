// Checks full types while adding them to a message, as src/bindings/fulltype.cpp reads them.

import {
  readArray,
  readName,
  readObject,
  readText,
  show,
  wrongArgument,
} from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { MAX_NESTING } from "../tables.generated.js";
import { graphCore } from "../wasm/graph.js";
import type { Message } from "../wasm/message.js";
import { TYPE_IDS } from "./tables.generated.js";
import type { FullType } from "./types.js";

const numbers = /* @__PURE__ */ (() =>
  new Map<unknown, number>(
    TYPE_IDS.flatMap(([name, id]) => [name, name.slice(4), id].map((key) => [key, id] as const)),
  ))();

const FIELDS = ["typeId", "type_id", "args", "s", "i"];
const NO_ATTRIBUTE = 0;
const TEXT = 1;
const INTEGER = 2;

export function typeIdNumber(typeId: unknown): number {
  const id = numbers.get(typeId);
  if (id !== undefined) return id;
  throw wrongArgument("A type id", 'one of TensorFlow\'s, such as "TFT_TENSOR"', typeId);
}

export function tooDeep(): TensorSpecError {
  return new TensorSpecError(
    "limit-exceeded",
    `The type nests past the limit of ${MAX_NESTING} levels.`,
  );
}

function integerText(i: unknown): string {
  const isInteger =
    typeof i === "string"
      ? /^-?\d{1,19}$/.test(i)
      : typeof i === "bigint" || Number.isSafeInteger(i);
  if (isInteger && BigInt.asIntN(64, BigInt(i as string)) === BigInt(i as string)) return String(i);
  throw wrongArgument("A type's i", "a 64-bit integer (as a string, past 2^53)", i);
}

function addNode(message: Message, value: unknown, ancestors: unknown[]): void {
  if (ancestors.length === MAX_NESTING) {
    throw ancestors.includes(value)
      ? new TensorSpecError("invalid-argument", "The type is cyclic: it contains itself.")
      : tooDeep();
  }
  const node = readObject(value, "A full type");
  const stray = Object.keys(node).find((key) => !FIELDS.includes(key));
  if (stray !== undefined) {
    throw new TensorSpecError(
      "invalid-argument",
      `A full type has no field ${show(stray)}.`,
      "Its fields are typeId, args, s and i.",
    );
  }
  const { s = null, i = null } = node;
  if (s !== null && i !== null)
    throw new TensorSpecError("invalid-argument", "A full type has s or i, not both.");
  message.add(typeIdNumber(node.typeId ?? node.type_id ?? 0));
  if (s !== null) message.add(TEXT).addText(readName(s, "A type's s"));
  else if (i !== null) message.add(INTEGER).addText(integerText(i));
  else message.add(NO_ATTRIBUTE);
  const args = readArray(node.args ?? [], "A type's args");
  const count = args.length;
  message.add(count);
  ancestors.push(value);
  for (let index = 0; index < count; index++) addNode(message, args[index], ancestors);
  ancestors.pop();
}

export function parse(text: unknown): FullType {
  const checked = readText(text, "The type");
  return graphCore.query((core) => core.parse(checked));
}

export function addType(message: Message, type: unknown): void {
  addNode(message, typeof type === "string" ? parse(type) : type, []);
}

export function messageOf(...types: unknown[]): Message {
  const message = graphCore.begin();
  for (const type of types) addType(message, type);
  return message;
}

/** A checked copy, in the form that every call returns. */
export function canonical(type: unknown): FullType {
  return graphCore.query((core) => core.canonical(), messageOf(type));
}
