import { isObject } from "../base/arguments.js";
import { core, scratch } from "../wasm/root.js";
import { isDType, readHandleData, toEntry } from "./dtype.js";
import type { DTypeLike, HandleData } from "./types.js";

/**
 * Whether a gradient can flow to a tensor. A tensor's handle data counts (its own, else its
 * dtype's). A bare DType's does not, as in TensorFlow.
 *
 * @example
 * ```ts
 * isTrainable("bfloat16"); // true
 * isTrainable("float8_e5m2"); // false
 * isTrainable({ dtype: "variant", handleData: { shapeAndType: [{ dtype: "int32" }] } }); // false
 * ```
 */
export function isTrainable(
  value: DTypeLike | { dtype: DTypeLike; handleData?: HandleData | null },
): boolean {
  const given: unknown = value;
  if (!isObject(given) || isDType(given) || !("dtype" in given))
    return toEntry(given).row.isTrainable;
  const dtype = toEntry(given.dtype);
  const data = given.handleData ?? dtype.handleData;
  if (data === null) return dtype.row.isTrainable;
  const { isSet = true, shapeAndType = [] } = readHandleData(data);
  const elements = isSet ? shapeAndType : [];
  const area = scratch().begin();
  for (const element of elements)
    area.push(element.dtype === null ? -1 : toEntry(element.dtype).id);
  return core().isTrainable(dtype.id, elements.length);
}
