import { TensorSpecError } from "../base/error.js";
import { resolveDType } from "./dtype.js";
import type { DTypeLike, FloatInfo, IntegerInfo, IntegerOf, NameOf } from "./types.js";

/**
 * The layout and limits of a float type, or of a complex type's parts.
 *
 * @throws {@link TensorSpecError} `unsupported-dtype` for any other type.
 * @example
 * ```ts
 * finfo("bfloat16").eps; // 0.0078125
 * finfo("float8_e4m3fn").hasInfinity; // false
 * ```
 */
export function finfo(dtype: DTypeLike): FloatInfo {
  const { name, row, isInteger } = resolveDType(dtype);
  if (row.float) return { ...row.float };
  const help = isInteger ? "iinfo describes integer types." : undefined;
  throw new TensorSpecError(
    "unsupported-dtype",
    `finfo describes float types, and ${name} is not one.`,
    help,
  );
}

/**
 * The limits of an integer type, or of the integers that a quantized type stores.
 *
 * @throws {@link TensorSpecError} `unsupported-dtype` for any other type.
 * @example
 * ```ts
 * iinfo("int4"); // { bits: 4, min: -8, max: 7 }
 * ```
 */
export function iinfo<D extends DTypeLike>(dtype: D): IntegerInfo<IntegerOf<NameOf<D>>>;
export function iinfo(dtype: DTypeLike): IntegerInfo {
  const { name, row, isFloating } = resolveDType(dtype);
  const { isInteger, bits, min, max } = resolveDType(row.part);
  if (isInteger && min !== null && max !== null) return { bits, min, max };
  const help = isFloating ? "finfo describes float types." : undefined;
  throw new TensorSpecError(
    "unsupported-dtype",
    `iinfo describes integer types, and ${name} is not one.`,
    help,
  );
}
