// Each kind of element has a loop of its own, so that the engine compiles each for one array type.

import { wrongArgument } from "../base/arguments.js";
import type { TensorSpecError } from "../base/error.js";
import { resolveDType } from "../dtype/dtype.js";
import { type Elements, plainStorage } from "./storage.js";

function unlikeTheFirst(value: unknown, index: number, kind: string): TensorSpecError {
  const help = Array.isArray(value)
    ? "Flatten nested arrays first: values.flat(Infinity)."
    : undefined;
  return wrongArgument(
    `Element ${index}`,
    index === 0 ? "a number" : `a ${kind} like the first`,
    value,
    help,
  );
}

function copyNumbers(values: readonly unknown[], target: Float64Array): void {
  for (let index = 0; index < target.length; index++) {
    const value = values[index];
    if (typeof value !== "number") throw unlikeTheFirst(value, index, "number");
    target[index] = value;
  }
}

function copyBooleans(values: readonly unknown[], target: Uint8Array): void {
  for (let index = 0; index < target.length; index++) {
    const value = values[index];
    if (typeof value !== "boolean") throw unlikeTheFirst(value, index, "boolean");
    target[index] = Number(value);
  }
}

function copyBigInts(values: readonly unknown[], target: BigInt64Array): void {
  for (let index = 0; index < target.length; index++) {
    const value = values[index];
    if (typeof value !== "bigint") throw unlikeTheFirst(value, index, "bigint");
    target[index] = value;
    if (target[index] === value) continue;
    const help = "Pass unsigned 64-bit values in a BigUint64Array.";
    throw wrongArgument(`Element ${index}`, "within int64", value, help);
  }
}

/** Numbers are float64, bigints int64, and booleans bool. */
export function readPlainArray(values: readonly unknown[]): Elements {
  const { length } = values;
  const kind = typeof values[0];
  const name = kind === "bigint" ? "int64" : kind === "boolean" ? "bool" : "float64";
  const storage = plainStorage(resolveDType(name));
  const region = storage.allocate(length);
  if (name === "int64") copyBigInts(values, region as BigInt64Array);
  else if (name === "bool") copyBooleans(values, region as Uint8Array);
  else copyNumbers(values, region as Float64Array);
  return { storage, region, length };
}
