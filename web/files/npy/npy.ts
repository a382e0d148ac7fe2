import { readOptions } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import { converted } from "../../cast/convert.js";
import { toCastable } from "../../cast/elements.js";
import { plainStorage } from "../../cast/storage.js";
import { readTensor } from "../../cast/tensor.js";
import type { TensorInput } from "../../cast/types.js";
import { resolveDType } from "../../dtype/dtype.js";
import type { DTypeLike, DTypeName } from "../../dtype/types.js";
import { blobOf } from "../blob.js";
import { READ_OPTIONS, Reading, type ReadOptions, type TensorRead } from "../read.js";
import { downloaded, OpenSource, type Source } from "../source/source.js";
import { npyHeader, readNpyHeader, storedAs } from "./header.js";

const NUMPY_MAX_RANK = 64;

/**
 * Reads an npy file, row-major and little-endian whatever the file holds. `dtype` names what an
 * opaque "<V2" is.
 *
 * @throws {@link TensorSpecError} `invalid-file`; `ambiguous-dtype` when it needs `dtype`;
 * `unsupported-dtype` for pickled, structured, string and long-double arrays.
 * @example
 * ```ts
 * const file = writeNpy({ data: Int16Array.of(1, 2), shape: [2, 1] });
 * await readNpy(file, { as: "float32" }); // { dtype: "float32", shape: [2, 1], data: Float32Array.of(1, 2) }
 * ```
 */
export async function readNpy<D extends DTypeLike = DTypeName>(
  source: Source,
  options?: ReadOptions<D> & { dtype?: DTypeLike },
): Promise<TensorRead<D>> {
  const settings = readOptions(options, [...READ_OPTIONS, "dtype"]);
  const bytes = OpenSource.of(await downloaded(source)).until(settings.signal);
  const stated = settings.dtype === undefined ? undefined : toCastable(settings.dtype);
  const stored = storedAs(await readNpyHeader(bytes), stated, bytes.size);
  return (await new Reading(bytes, stored, settings).whole()) as TensorRead<D>;
}

/**
 * Writes a file that `numpy.load` reads. Types that NumPy lacks are written as opaque bytes, for
 * `.view(ml_dtypes.bfloat16)` and the like.
 *
 * @throws {@link TensorSpecError} `limit-exceeded` past NumPy's 64 axes; `unsupported-dtype` for quantized types.
 */
export function writeNpy(tensor: TensorInput): Blob {
  const source = readTensor(tensor);
  const { shape, length } = source;
  const { dtype } = source.storage;
  if (shape.length > NUMPY_MAX_RANK) {
    throw new TensorSpecError(
      "limit-exceeded",
      `Rank ${shape.length} is over NumPy's limit of ${NUMPY_MAX_RANK} axes.`,
    );
  }
  if (dtype.isQuantized) {
    throw new TensorSpecError(
      "unsupported-dtype",
      `NumPy has no ${dtype.name}.`,
      `Convert it first: castTensor(tensor, "${dtype.row.part}").`,
    );
  }
  // ml_dtypes keeps the high bits of a sub-byte element zero, and NumPy keeps bool at 0 or 1.
  const storage = plainStorage(dtype.isInteger ? resolveDType(`uint${dtype.bits}`) : dtype);
  const header = npyHeader(dtype, shape);
  const data = () => (dtype.bits < 8 || dtype.isBool ? converted(source, storage) : source.region);
  return blobOf(header.length + storage.bytesFor(length), [() => header, data]);
}
