import { type Fields, readBoolean, readObject, wrongArgument } from "../base/arguments.js";
import { type Region, regionOf, typedArrayName } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { type DTypeRecord, dtypeOfArray } from "../dtype/dtype.js";
import { dtypeOfTensor, isOnnxTensor, shapeOfTensor } from "../dtype/spec.js";
import { type Extent, readExtent } from "../shape/extent.js";
import { converted } from "./convert.js";
import { dtypeOfView, storageOf, toCastable } from "./elements.js";
import { type Elements, packedStorage, plainStorage } from "./storage.js";

function regionOfData(data: unknown): Region {
  const region = regionOf(data, "The tensor's data");
  if (region) return region;
  const help =
    typeof data === "function"
      ? "Pass a TensorFlow.js tensor itself, not a copy of its fields."
      : undefined;
  throw wrongArgument("A tensor's data", "a typed array", data, help);
}

function fetchData(fetch: () => unknown, help: string): unknown {
  try {
    return fetch();
  } catch (cause) {
    throw new TensorSpecError("invalid-argument", "The tensor's data cannot be read.", help, {
      cause,
    });
  }
}

/** TensorFlow.js casts by relabelling, so a float32 tensor may give an Int32Array of its values. */
function readByValue(tensor: Fields, dtype: DTypeRecord): Region {
  const data = fetchData(() => (tensor.dataSync as () => unknown)(), "Has it been disposed?");
  const region = regionOfData(data);
  const storage = plainStorage(dtype);
  const own = dtypeOfArray(typedArrayName(data));
  if (!own || typedArrayName(data) === storage.arrayName) return region;
  const length = region.byteLength / own.size;
  return converted({ storage: plainStorage(own), region, length }, storage);
}

function readData(tensor: Fields): Omit<Elements, "length"> {
  const isOnnx = isOnnxTensor(tensor);
  // Said first, since a tensor of strings has no typed array either.
  const stated =
    isOnnx || tensor.dtype !== undefined ? toCastable(dtypeOfTensor(tensor)) : undefined;
  const data = fetchData(() => tensor.data, "If it is on the GPU, await tensor.getData() first.");
  if (stated && typeof data === "function" && typeof tensor.dataSync === "function")
    return { storage: plainStorage(stated), region: readByValue(tensor, stated) };
  const region = regionOfData(data);
  const dtype = dtypeOfView(data, stated, (likely) => `{ data, shape, dtype: "${likely}" }`);
  if (isOnnx) return { storage: packedStorage(dtype), region };
  return {
    storage: storageOf(dtype, readBoolean(tensor.packed, "packed", false), "packed"),
    region,
  };
}

/** Checks a `TensorInput`. */
export function readTensor(value: unknown): Elements & Extent {
  const tensor = readObject(value, "A tensor");
  const { storage, region } = readData(tensor);
  const { shape, length } = readExtent(shapeOfTensor(tensor));
  const needed = storage.bytesFor(length);
  if (needed === region.byteLength) return { storage, region, length, shape };
  const { dtype } = storage;
  const isPacked = packedStorage(dtype).bytesFor(length) === region.byteLength;
  throw new TensorSpecError(
    "shape-mismatch",
    `${dtype.name}[${shape.join(", ")}] has ${length} elements in ${needed} bytes, but the data has ${region.byteLength} bytes.`,
    isPacked ? "If several elements share a byte, add packed: true." : undefined,
  );
}

/** The same elements, one to a slot. */
export function unpacked<T extends Elements>(source: T): T {
  const storage = plainStorage(source.storage.dtype);
  return storage === source.storage
    ? source
    : { ...source, storage, region: converted(source, storage) };
}
