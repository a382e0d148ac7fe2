// Joins the quantization schemes to files: it reads their parts for them, and lists their weights.

import { type Fields, isCounts, isRecord, show } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { withWeights } from "./decoded.js";
import { lengthOfStored } from "./extent.js";
import { invalidFile } from "./invalid.js";
import { PartReader } from "./part-reader.js";
import { type Entry, listingOf, originOf, type TensorFile, tensorFileOf } from "./tensor-file.js";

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
  const { isShard = false, readJson = async () => undefined, ...origin } = originOf(file);
  const { decode, paths, config: _, ...contents } = origin;
  const { format, entries } = contents;
  const given = isRecord(file.config) ? file.config : undefined;
  if (decode)
    return tensorFileOf({ ...contents, entries: await decode() }, { config: given, paths });
  // Only programs that call this load the schemes and their arithmetic.
  const { findWeights } = await import("../schemes/find.js");
  const { weights, replaced, metadata, config } = await findWeights({
    format,
    tensors: entries.map(listingOf),
    metadata: contents.metadata,
    config: given,
    isShard,
    read: new PartReader(new Map(entries.map((entry) => [entry.name, entry]))),
    readJson,
  });
  const decoded = withWeights(entries, weights, replaced).map((entry) =>
    format === "gguf" ? inTrueShape(entry, metadata) : entry,
  );
  return tensorFileOf({ ...contents, metadata, entries: decoded }, { config, paths });
}
