// Joins the quantization schemes to files: it reads their parts for them, and lists their weights.

import { type Fields, isCounts, isRecord, show } from "../base/arguments.js";
import { bytesOf } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { plainStorage } from "../cast/storage.js";
import { resolveDType } from "../dtype/dtype.js";
import type { Values, Weight } from "../schemes/types.js";
import { lengthOfStored } from "./extent.js";
import { invalidFile } from "./invalid.js";
import { PartReader } from "./part-reader.js";
import { OpenSource, type Ranges } from "./source/source.js";
import { type Entry, listingOf, originOf, type TensorFile, tensorFileOf } from "./tensor-file.js";

type Entries = ReadonlyMap<string, Entry>;

/** The weight's float32s, as if a file held them. It serves one read, from start to end. */
function decoding(weight: Weight, size: number, entries: Entries): Ranges {
  let reader: PartReader | undefined;
  let values: Values<Float32Array> | undefined;
  return {
    gives: "view",
    size,
    async read(offset, length, signal) {
      if (length === 0) return new Uint8Array(0);
      reader ??= new PartReader(entries, signal);
      values ??= await weight.decode(reader);
      return bytesOf(await values(offset / 4, length / 4));
    },
    close: () => reader?.close(),
  };
}

function entryOf(weight: Weight, entries: Entries): Entry {
  const { name, scheme } = weight;
  const shape = [...weight.shape];
  const length = lengthOfStored(shape, `tensor ${show(name)}`);
  const parts = weight.parts.flatMap((part) => part?.name ?? []);
  const byteLength = parts.reduce((sum, part) => sum + (entries.get(part) as Entry).byteLength, 0);
  return {
    name,
    shape,
    rawDType: "F32",
    byteLength: 4 * length,
    quantization: { scheme, parts, byteLength },
    stored: { storage: plainStorage(resolveDType("float32")), shape, length, offset: 0 },
    open: () => new OpenSource(decoding(weight, 4 * length, entries)),
  };
}

/** ComfyUI reshapes a GGUF tensor so that its rows are whole blocks, and notes the true shape. */
function inTrueShape(entry: Entry, metadata: Fields): Entry {
  const noted = metadata[`comfy.gguf.orig_shape.${entry.name}`];
  const { stored } = entry;
  if (noted === undefined || stored instanceof TensorSpecError) return entry;
  const shape = Array.isArray(noted) ? noted.map(Number) : undefined;
  const owner = `tensor ${show(entry.name)}`;
  if (isCounts(shape) && lengthOfStored(shape, owner) === stored.length)
    return { ...entry, shape, stored: { ...stored, shape } };
  throw invalidFile(
    `The shape that ComfyUI noted for ${owner} does not fit its ${stored.length} values.`,
  );
}

/**
 * The same checkpoint, as the weights that it stands for. A weight's codes, scales and zero points
 * become one float32 tensor, named and shaped as in the unquantized model, and decoded as it is read.
 * Other tensors pass through. For bytes or a lone File, give the settings as `{ ...file, config }`.
 *
 * @throws {@link TensorSpecError} `unsupported-dtype`, with the tensor's name, for a layout that we
 * don't read or can't be sure of.
 * @example
 * ```ts
 * const saved = writeSafetensors({
 *   "fc.weight": castTensor({ data: Float32Array.of(1, 448), shape: [1, 2] }, "float8_e4m3fn"),
 *   "fc.weight_scale": { data: Float32Array.of(0.25), shape: [] },
 * });
 * const weights = await dequantized(await openTensors(saved));
 * (await weights.read("fc.weight")).data; // Float32Array.of(0.25, 112)
 * ```
 */
export async function dequantized(file: TensorFile): Promise<TensorFile> {
  const origin = originOf(file);
  const { format, config: given } = file;
  const { entries, isShard = false, readJson = async () => undefined } = origin;
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  // Only programs that call this load the schemes and their arithmetic.
  const { findWeights } = await import("../schemes/find.js");
  const { weights, replaced, metadata, config } = await findWeights({
    format,
    tensors: entries.map(listingOf),
    metadata: origin.metadata,
    config: isRecord(given) ? given : undefined,
    isShard,
    read: new PartReader(byName),
    readJson,
  });
  const byCodes = new Map(weights.map((weight) => [weight.parts[0]?.name, weight]));
  const decoded = entries.flatMap((entry) => {
    const weight = byCodes.get(entry.name);
    return weight ? entryOf(weight, byName) : replaced.has(entry.name) ? [] : entry;
  });
  const contents = {
    metadata,
    entries: format === "gguf" ? decoded.map((entry) => inTrueShape(entry, metadata)) : decoded,
  };
  return tensorFileOf(format, contents, { config, paths: origin.paths });
}
