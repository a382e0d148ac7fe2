import { readOptions, readText, wrongArgument } from "../base/arguments.js";
import { resolveDType } from "../dtype/dtype.js";
import type { DTypeLike, DTypeName } from "../dtype/types.js";
import { DIALECTS } from "../tables.generated.js";
import { dtypesCore } from "../wasm/dtypes.js";
import { notationCore } from "../wasm/notation.js";

/** An ecosystem with its own names for dtypes. */
export type Dialect = (typeof DIALECTS)[number];

/** The `dialect` option, as the core takes it: empty for none. */
export function readDialect(options: unknown): string {
  const { dialect } = readOptions(options, ["dialect"]);
  if (dialect === "") throw wrongArgument("dialect", 'a name such as "numpy"', dialect);
  return dialect === undefined ? "" : readText(dialect, "dialect");
}

/**
 * What an ecosystem calls a dtype; null where it lacks the type.
 *
 * @example
 * ```ts
 * dtypeName("float8_e4m3fn", "safetensors"); // "F8_E4M3"
 * dtypeName("bfloat16", "numpy"); // null
 * ```
 */
export function dtypeName(dtype: DTypeLike, dialect: Dialect): string | null {
  const { id } = resolveDType(dtype);
  const owner = readText(dialect, "The dialect");
  return dtypesCore.query((core) => core.dtypeName(id, owner));
}

/**
 * A dtype's number in TensorFlow's, ONNX's or TFLite's enum; null where it has none.
 *
 * @example
 * ```ts
 * dtypeNumber("float16", "onnx"); // 10
 * ```
 */
export function dtypeNumber(
  dtype: DTypeLike,
  dialect: "tensorflow" | "onnx" | "tflite",
): number | null {
  const { id } = resolveDType(dtype);
  const owner = readText(dialect, "The dialect");
  return dtypesCore.query((core) => core.dtypeNumber(id, owner));
}

/**
 * Reads any ecosystem's spelling of a dtype. A number is that dialect's enum.
 *
 * @throws {@link TensorSpecError} `ambiguous-dtype`, with both readings, when only a dialect can settle it.
 * @example
 * ```ts
 * parseDType("torch.bfloat16"); // "bfloat16"
 * parseDType("<i8"); // "int64"
 * parseDType("i8", { dialect: "mlir" }); // "int8"
 * parseDType("i8"); // throws ambiguous-dtype
 * parseDType(10, { dialect: "onnx" }); // "float16"
 * ```
 */
export function parseDType(text: string | number, options?: { dialect?: Dialect }): DTypeName {
  const dialect = readDialect(options);
  if (typeof text !== "number") {
    const name = readText(text, "The dtype");
    return notationCore.query((core) => core.parseDTypeName(name, dialect));
  }
  if ((text | 0) !== text) throw wrongArgument("An enum number", "a small whole number", text);
  return notationCore.query((core) => core.parseDTypeNumber(text, dialect));
}

/** Every dialect's name. */
export function listDialects(): Dialect[] {
  return [...DIALECTS];
}
