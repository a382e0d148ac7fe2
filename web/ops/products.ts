import { readString, wrongArgument } from "../base/arguments.js";
import { addPair } from "../shape/codes.js";
import type { KnownShapeLike, Shape, ShapeLike } from "../shape/types.js";
import { addShapes, begin, infer } from "./call.js";
import { OPS } from "./tables.generated.js";

/**
 * The shape of `a @ b`. The axes before the last two broadcast, and a vector loses its axis.
 *
 * @throws {@link TensorSpecError} `shape-mismatch`, as every call here does for shapes that don't fit.
 * @example
 * ```ts
 * matmul(["batch", 4, 8], [8, 2]); // ["batch", 4, 2]
 * matmul([4, 8], [8]); // [4]
 * matmul([2, 3], [4, 5]); // throws shape-mismatch
 * ```
 */
export function matmul(a: KnownShapeLike, b: KnownShapeLike): number[];
export function matmul(a: ShapeLike, b: ShapeLike): Shape | null;
export function matmul(a: ShapeLike, b: ShapeLike): Shape | null {
  return infer(addPair(begin(OPS.matmul), a, b));
}

/**
 * The shape of NumPy's `einsum`.
 *
 * @example
 * ```ts
 * einsum("...qd,...kd->...qk", [["b", 8, "q", 64], ["b", 1, "k", 64]]); // ["b", 8, "q", "k"]
 * einsum("ii", [[3, 3]]); // []
 * ```
 */
export function einsum(equation: string, shapes: readonly KnownShapeLike[]): number[];
export function einsum(equation: string, shapes: readonly ShapeLike[]): Shape | null;
export function einsum(equation: string, shapes: readonly ShapeLike[]): Shape | null {
  const { length } = readString(equation, "The equation");
  const message = begin(OPS.einsum).add(length);
  for (let at = 0; at < length; at++) {
    const code = equation.charCodeAt(at);
    if (code > 127) throw wrongArgument("The equation", "in the letters a-z and A-Z", equation);
    message.add(code);
  }
  return infer(addShapes(message, shapes));
}
