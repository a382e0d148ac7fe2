import {
  isObject,
  readArray,
  readOptions,
  readText,
  show,
  wrongArgument,
} from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { readShape } from "../shape/read.js";
import {
  ABSENT,
  DTYPE_ROWS,
  OPERATIONS,
  PROMOTION_RULES,
  SCALAR_KINDS,
} from "../tables.generated.js";
import { dtypesCore } from "../wasm/dtypes.js";
import type { Message } from "../wasm/message.js";
import { resolveDType } from "./dtype.js";
import { dtypeOfTensor, shapeOfTensor, type TensorLike } from "./spec.js";
import type { DTypeLike, DTypeName } from "./types.js";

/** Whose promotion rules to follow. */
export type PromotionRules = (typeof PROMOTION_RULES)[number];

/** `+`, true division, `==` or `!=`, any of `<`, `<=`, `>` and `>=`, and the sum of a tensor's elements. */
export type Operation = (typeof OPERATIONS)[number];

/** A literal, such as the 2 in `x * 2`. */
export type Scalar = { scalar: (typeof SCALAR_KINDS)[number] };

function addOperand(message: Message, operand: unknown): Message {
  if (typeof operand === "number" || typeof operand === "boolean") {
    throw wrongArgument(
      "An operand",
      "a dtype or a scalar's kind",
      operand,
      'Write a literal as in { scalar: "float" }.',
    );
  }
  if (isObject(operand) && ("shape" in operand || "dims" in operand)) {
    return message
      .add(dtypeOfTensor(operand).id)
      .addFlag(readShape(shapeOfTensor(operand))?.length === 0);
  }
  if (!isObject(operand) || !("scalar" in operand))
    return message.add(resolveDType(operand).id).addFlag(false);
  const kind = (SCALAR_KINDS as readonly unknown[]).indexOf(operand.scalar);
  if (kind < 0) throw wrongArgument("scalar", `one of ${SCALAR_KINDS.join(", ")}`, operand.scalar);
  return message.add(ABSENT).add(kind);
}

function indexOfRules(rules: unknown): number {
  const index = (PROMOTION_RULES as readonly unknown[]).indexOf(rules);
  if (index >= 0) return index;
  throw new TensorSpecError(
    "invalid-argument",
    `Unknown promotion rules ${show(readText(rules, "rules"))}.`,
    `The rules are: ${PROMOTION_RULES.join(", ")}.`,
  );
}

function indexOfOperation(operation: unknown): number {
  if (operation === undefined) return ABSENT;
  const index = (OPERATIONS as readonly unknown[]).indexOf(operation);
  if (index >= 0) return index;
  throw wrongArgument("operation", `one of ${OPERATIONS.join(", ")}`, operation);
}

/**
 * The dtype that an elementwise operation yields. `rules` defaults to "tensorflow".
 * An operand may be a tensor or a spec. Its rank matters only to PyTorch, where a tensor of rank 0
 * counts for less than the others. Name the `operation` to learn what it gives in place of the promoted type,
 * or that it refuses that type.
 *
 * @throws {@link TensorSpecError} `dtype-mismatch` where that framework refuses.
 * @example
 * ```ts
 * resultType(["int32", "float32"], { rules: "numpy" }); // "float64"
 * resultType(["int32", "float32"], { rules: "torch" }); // "float32"
 * resultType(["float16", { scalar: "float" }]); // "float16"
 * resultType(["float16", { dtype: "float64", shape: [] }], { rules: "torch" }); // "float16"
 * resultType(["int32", "int32"], { rules: "torch", operation: "divide" }); // "float32"
 * ```
 */
export function resultType(
  operands: readonly (DTypeLike | Scalar | TensorLike)[],
  options?: { rules?: PromotionRules; operation?: Operation },
): DTypeName {
  const { rules = "tensorflow", operation } = readOptions(options, ["rules", "operation"]);
  const list = readArray(operands, "The operands");
  const { length } = list;
  if (length === 0)
    throw new TensorSpecError("invalid-argument", "resultType needs at least one operand.");
  const message = dtypesCore.begin().add(indexOfRules(rules)).add(indexOfOperation(operation));
  for (let index = 0; index < length; index++) addOperand(message, list[index]);
  const id = dtypesCore.ask((core) => core.resultType(), message).number();
  return DTYPE_ROWS[id]?.facts.name as DTypeName;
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
  const source = resolveDType(from);
  const target = resolveDType(to);
  if (!source.isCastable || !target.isCastable) return source.row === target.row;
  const message = dtypesCore.begin().add(source.id).add(target.id);
  return dtypesCore.ask((core) => core.isLosslessCast(), message).flag();
}

/** Every name that `rules` takes. */
export function listPromotionRules(): PromotionRules[] {
  return [...PROMOTION_RULES];
}
