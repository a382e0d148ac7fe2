import { isObject } from "../base/arguments.js";
import { ABSENT } from "../tables.generated.js";
import { dtypesCore } from "../wasm/dtypes.js";
import { isDType, readHandleData, resolveDType } from "./dtype.js";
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
    return resolveDType(given).row.isTrainable;
  const dtype = resolveDType(given.dtype);
  const data = given.handleData ?? dtype.handleData;
  if (data === null) return dtype.row.isTrainable;
  const { isSet = true, shapeAndType = [] } = readHandleData(data);
  const message = dtypesCore.begin().add(dtype.id);
  for (const element of isSet ? shapeAndType : [])
    message.add(element.dtype === null ? ABSENT : resolveDType(element.dtype).id);
  return dtypesCore.ask((core) => core.isTrainable(), message).flag();
}
