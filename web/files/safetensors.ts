import { readEntries, readOptions, readString, show, wrongArgument } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { encodeUtf8 } from "../base/utf8.js";
import { converted } from "../cast/convert.js";
import { packedStorage } from "../cast/storage.js";
import { readTensor } from "../cast/tensor.js";
import type { Tensor, TensorInput } from "../cast/types.js";
import type { DTypeLike, DTypeName } from "../dtype/types.js";
import { blobOf } from "./blob.js";
import { READ_OPTIONS, type ReadOptions, readStored, type TensorRead } from "./read.js";
import {
  METADATA,
  PREFIX_BYTES,
  readHeader,
  requireHeaderWithinLimit,
} from "./safetensors-header.js";
import { OpenSource, type Source } from "./source.js";
import { SAFETENSORS_CODES } from "./tables.generated.js";

/** What a safetensors header says of one tensor. */
export interface TensorInfo {
  name: string;
  /** Null when `rawDType` is one that we don't know. */
  dtype: DTypeName | null;
  rawDType: string;
  shape: number[];
  byteLength: number;
}

/** An open safetensors file. It holds nothing that needs closing. */
export interface SafetensorsFile {
  metadata: Record<string, string>;
  /** In the header's order. */
  tensors: TensorInfo[];
  /** Fetches one tensor, in bounded chunks. Sub-byte types come back unpacked. */
  read<D extends DTypeLike = DTypeName>(
    name: string,
    options?: ReadOptions<D>,
  ): Promise<TensorRead<D>>;
}

/**
 * Opens a safetensors file, reading its header only.
 *
 * @throws {@link TensorSpecError} `invalid-file`, with the cause.
 * @example
 * ```ts
 * const bias = castTensor({ data: Float32Array.of(1, 2), shape: [2] }, "bfloat16");
 * const file = await openSafetensors(writeSafetensors({ bias }));
 * (await file.read("bias", { as: "float32" })).data; // Float32Array.of(1, 2)
 * ```
 */
export async function openSafetensors(source: Source): Promise<SafetensorsFile> {
  const bytes = OpenSource.of(source);
  const { metadata, tensors } = await readHeader(bytes);
  const byName = new Map(tensors.map((tensor) => [tensor.name, tensor]));

  async function read(name: string, options?: unknown): Promise<Tensor> {
    const settings = readOptions(options, READ_OPTIONS);
    const tensor = byName.get(readString(name, "The tensor's name"));
    if (!tensor)
      throw new TensorSpecError(
        "invalid-argument",
        `The file has no tensor ${show(name)}.`,
        "Its tensors property lists them.",
      );
    const { storage } = tensor;
    if (!storage)
      throw new TensorSpecError(
        "unsupported-dtype",
        `Tensor ${show(name)} has the unknown dtype ${show(tensor.rawDType)}.`,
      );
    return readStored(bytes.until(settings.signal), { ...tensor, storage }, settings);
  }

  return {
    metadata,
    tensors: tensors.map(({ name, storage, rawDType, shape, byteLength }) => ({
      name,
      dtype: storage?.dtype.name ?? null,
      rawDType,
      shape: [...shape],
      byteLength,
    })),
    read: read as SafetensorsFile["read"],
  };
}

function jsonString(value: unknown, what: string): string {
  if (/\p{Surrogate}/u.test(readString(value, what)))
    throw wrongArgument(what, "well-formed Unicode", value);
  return JSON.stringify(value);
}

function prepare([name, value]: [string, unknown]) {
  if (name === METADATA)
    throw new TensorSpecError("invalid-argument", `A tensor cannot be called ${METADATA}.`);
  const tensor = readTensor(value);
  const { shape, length } = tensor;
  const { dtype } = tensor.storage;
  const code = SAFETENSORS_CODES.find(([, meaning]) => meaning === dtype.baseDType.name)?.[0];
  if (code === undefined) {
    throw new TensorSpecError(
      "unsupported-dtype",
      `safetensors has no ${dtype.name}, the dtype of ${show(name)}.`,
      "Convert it with castTensor.",
    );
  }
  const storage = packedStorage(dtype);
  const byteLength = storage.exactBytesFor(length);
  if (!Number.isInteger(byteLength)) {
    const problem = `The ${length} ${dtype.name} elements of ${show(name)} leave a partial last byte, which safetensors refuses.`;
    throw new TensorSpecError(
      "invalid-shape",
      problem,
      "Pad the tensor, or convert it to a wider type.",
    );
  }
  const region = () =>
    dtype.bits < 8 || dtype.isBool ? converted(tensor, storage) : tensor.region;
  return { name, code, shape, region, byteLength, size: dtype.size };
}

/**
 * Writes a file that the Python library loads.
 *
 * @throws {@link TensorSpecError} `unsupported-dtype` for a type that the format lacks.
 */
export function writeSafetensors(
  tensors: Readonly<Record<string, TensorInput>>,
  metadata?: Readonly<Record<string, string>>,
): Blob {
  // Widest first, so that every tensor is aligned.
  const entries = readEntries(tensors, "The tensors")
    .map(prepare)
    .sort((a, b) => b.size - a.size);
  let end = 0;
  const fields = entries.map(({ name, code, shape, byteLength }) => {
    const start = end;
    end += byteLength;
    return `${jsonString(name, "A tensor's name")}:${JSON.stringify({ dtype: code, shape, data_offsets: [start, end] })}`;
  });
  const notes = readEntries(metadata ?? {}, "The metadata").map(
    ([key, value]) =>
      `${jsonString(key, "A metadata key")}:${jsonString(value, `The metadata value of ${show(key)}`)}`,
  );
  if (notes.length > 0) fields.unshift(`"${METADATA}":{${notes.join(",")}}`);

  const json = encodeUtf8(`{${fields.join(",")}}`);
  const length = Math.ceil(json.length / 8) * 8;
  requireHeaderWithinLimit(length);
  const header = new Uint8Array(PREFIX_BYTES + length).fill(" ".charCodeAt(0));
  new DataView(header.buffer).setBigUint64(0, BigInt(length), true);
  header.set(json, PREFIX_BYTES);
  return blobOf(header.length + end, [() => header, ...entries.map(({ region }) => region)]);
}
