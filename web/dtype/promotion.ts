import { isObject, readArray, readOptions, readText, wrongArgument } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { PROMOTION_RULES, SCALAR_KINDS } from "../tables.generated.js";
import { unwrap } from "../wasm/module.js";
import { core, scratch } from "../wasm/root.js";
import { toEntry } from "./dtype.js";
import type { DTypeLike, DTypeName } from "./types.js";

/** Whose promotion rules to follow. */
export type PromotionRules = (typeof PROMOTION_RULES)[number];

/** A literal, such as the 2 in `x * 2`. */
export type Scalar = { scalar: (typeof SCALAR_KINDS)[number] };

function encodeOperand(operand: unknown): number[] {
  if (typeof operand === "number" || typeof operand === "boolean") {
    throw wrongArgument(
      "An operand",
      "a dtype or a scalar's kind",
      operand,
      'Write a literal as in { scalar: "float" }.',
    );
  }
  if (!isObject(operand) || !("scalar" in operand)) return [toEntry(operand).id];
  const kind = (SCALAR_KINDS as readonly unknown[]).indexOf(operand.scalar);
  if (kind < 0) throw wrongArgument("scalar", `one of ${SCALAR_KINDS.join(", ")}`, operand.scalar);
  return [-1, kind];
}

/**
 * The dtype that an elementwise operation yields. `rules` defaults to "tensorflow".
 *
 * @throws {@link TensorSpecError} `dtype-mismatch` where that framework refuses.
 * @example
 * ```ts
 * resultType(["int32", "float32"], { rules: "numpy" }); // "float64"
 * resultType(["int32", "float32"], { rules: "torch" }); // "float32"
 * resultType(["float16", { scalar: "float" }]); // "float16"
 * ```
 */
export function resultType(
  operands: readonly (DTypeLike | Scalar)[],
  options?: { rules?: PromotionRules },
): DTypeName {
  const { rules = "tensorflow" } = readOptions(options, ["rules"]);
  const encoded = Array.from(readArray(operands, "The operands"), encodeOperand);
  if (encoded.length === 0)
    throw new TensorSpecError("invalid-argument", "resultType needs at least one operand.");
  const area = scratch().begin();
  for (const number of encoded.flat()) area.push(number);
  return unwrap(core().resultType(encoded.length, readText(rules, "rules")));
}

/**
 * Whether every value of `from` survives the cast, infinities, NaN and -0 included. A type that
 * holds no numbers, such as string, survives only as itself.
 *
 * @example
 * ```ts
 * isLosslessCast("uint8", "bfloat16"); // true
 * isLosslessCast("float16", "bfloat16"); // false
 * ```
 */
export function isLosslessCast(from: DTypeLike, to: DTypeLike): boolean {
  const source = toEntry(from);
  const target = toEntry(to);
  if (!source.isCastable || !target.isCastable) return source.row === target.row;
  return core().isLosslessCast(source.id, target.id);
}

/** Every name that `rules` takes. */
export function listPromotionRules(): PromotionRules[] {
  return [...PROMOTION_RULES];
}
