import { isObject, kindOf, readBoolean, readCount, readObject } from "../base/arguments.js";
import { graphCore } from "../wasm/graph.js";
import { type Signature, signatureOf } from "./parameters.js";

function isDictionary(value: unknown): boolean {
  if (!isObject(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  // Every realm has its own Object.prototype, and each ends the chain.
  return kindOf(value) === "Map" || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/**
 * Whether a computation's outputs are one value or a sequence of single values. Arrays are
 * sequences; plain objects and Maps are dictionaries; anything else, strings too, is one value.
 *
 * @example
 * ```ts
 * isFlat([1, "two"]); // true
 * isFlat([1, [2]]); // false
 * ```
 */
export function isFlat(outputs: unknown): boolean {
  if (!Array.isArray(outputs)) return !isDictionary(outputs);
  return !Object.values(outputs).some((output) => Array.isArray(output) || isDictionary(output));
}

function readSignature(value: unknown): Required<Signature> {
  if (typeof value === "function") return signatureOf(value);
  const {
    required,
    optional = 0,
    variadic,
  } = readObject(value, "A signature that is not a function");
  return {
    required: readCount(required, "required"),
    optional: readCount(optional, "optional"),
    variadic: readBoolean(variadic, "variadic", false),
  };
}

/**
 * Null when a call with `inputArity` arguments, and an infeed queue's elements after them, fits the
 * function. Otherwise what it takes, in TensorFlow's words.
 *
 * @throws {@link TensorSpecError} `invalid-argument` for a bound or native function; pass a signature.
 * @example
 * ```ts
 * checkFunctionArgumentCount((x: number, scale = 1) => x * scale, 3); // "at most 2 arguments"
 * checkFunctionArgumentCount({ required: 3 }, 1, { numberOfTupleElements: 2 }); // null
 * ```
 */
export function checkFunctionArgumentCount(
  // biome-ignore lint/complexity/noBannedTypes: it only reads the function's source.
  fn: Function | Signature,
  inputArity: number,
  infeedQueue?: { numberOfTupleElements: number } | null,
): string | null {
  const { required, optional, variadic } = readSignature(fn);
  const inputs = readCount(inputArity, "inputArity");
  const queue = readObject(infeedQueue ?? { numberOfTupleElements: 0 }, "The infeed queue");
  const infeed = readCount(queue.numberOfTupleElements, "numberOfTupleElements");
  const message = graphCore
    .begin()
    .add(required)
    .add(optional)
    .addFlag(variadic)
    .add(inputs)
    .add(infeed);
  return graphCore.query((core) => core.checkArgumentCount(), message);
}
