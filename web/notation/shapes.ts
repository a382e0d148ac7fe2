import { readObject, readText } from "../base/arguments.js";
import { resolveDType } from "../dtype/dtype.js";
import type { TensorSpec } from "../dtype/spec.js";
import type { DTypeLike } from "../dtype/types.js";
import { addShape } from "../shape/codes.js";
import type { Shape, ShapeLike } from "../shape/types.js";
import { notationCore } from "../wasm/notation.js";
import { type Dialect, readDialect } from "./names.js";

/**
 * Reads a shape as any framework prints it, or as people type it. Given a spec, it reads its shape.
 *
 * @throws {@link TensorSpecError} `syntax`, with a position, unless it can read the whole text.
 * @example
 * ```ts
 * parseShape("(None, 3)"); // [null, 3]
 * parseShape("torch.Size([5])"); // [5]
 * parseShape("batch × 224 × 224"); // ["batch", 224, 224]
 * ```
 */
export function parseShape(text: string): Shape | null {
  const checked = readText(text, "The shape");
  return notationCore.query((core) => core.parseShape(checked));
}

/**
 * Reads a dtype and a shape from a printed tensor, spec or type.
 *
 * @example
 * ```ts
 * parseSpec("tensor<2x?xi8>"); // { dtype: "int8", shape: [2, null] }
 * parseSpec("TensorSpec(shape=(5,), dtype=tf.half)"); // { dtype: "float16", shape: [5] }
 * ```
 */
export function parseSpec(text: string, options?: { dialect?: Dialect }): TensorSpec {
  const checked = readText(text, "The spec");
  const dialect = readDialect(options);
  return notationCore.query((core) => core.parseSpec(checked, dialect));
}

/**
 * The shapes that a framework's error message mentions, in order; empty when it has none.
 *
 * @example
 * ```ts
 * findShapes("mat1 and mat2 shapes cannot be multiplied (2x3 and 4x5)"); // [[2, 3], [4, 5]]
 * ```
 */
export function findShapes(message: string): Shape[] {
  const checked = readText(message, "The message");
  return notationCore.query((core) => core.findShapes(checked));
}

/**
 * A shape as text that {@link parseShape} reads back.
 *
 * @example
 * ```ts
 * formatShape(["batch", null, 3]); // "[batch, ?, 3]"
 * formatShape(null); // "<unknown>"
 * ```
 */
export function formatShape(shape: ShapeLike): string {
  return notationCore.query((core) => core.formatShape(), addShape(notationCore.begin(), shape));
}

/**
 * A spec as text that {@link parseSpec} reads back.
 *
 * @example
 * ```ts
 * formatSpec({ dtype: "float32", shape: ["batch", null, 3] }); // "float32[batch, ?, 3]"
 * ```
 */
export function formatSpec(spec: { dtype: DTypeLike; shape: ShapeLike }): string {
  const { dtype, shape } = readObject(spec, "The spec");
  const message = addShape(notationCore.begin().add(resolveDType(dtype).id), shape);
  return notationCore.query((core) => core.formatSpec(), message);
}
