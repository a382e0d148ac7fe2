import { readOptions, wrongArgument } from "../base/arguments.js";
import { apartFrom, type Float16ArrayLike, regionOf, type TypedArray } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";
import { workInArena } from "../cast/arenas.js";
import { readElements } from "../cast/elements.js";
import { showElement } from "../cast/one-element.js";
import { readOutput } from "../cast/output.js";
import { plainStorage } from "../cast/storage.js";
import type { Values } from "../cast/types.js";
import { resolveDType } from "../dtype/dtype.js";
import type { ArrayOf, DTypeLike } from "../dtype/types.js";
import { quantCore, quantStaging } from "../wasm/quant.js";
import { forEachChunk, readFloatDType, requireFiniteChunk, requireReal } from "./floats.js";
import { type BlockFormatLike, namesOf, readFormat } from "./formats.js";
import { BLOCK_FORMATS, CHUNK_LENGTH } from "./tables.generated.js";

/**
 * The values that GGML's blocks hold, bit for bit as GGML gives them. For another dtype than
 * float32, they are then cast.
 *
 * @throws {@link TensorSpecError} `invalid-argument` unless the bytes are whole blocks.
 * @example
 * ```ts
 * // A scale of 0.5, and 32 codes.
 * const block = Uint8Array.of(0x00, 0x38, ...Array(32).fill(3));
 * decodeBlocks(block, "q8_0"); // new Float32Array(32).fill(1.5)
 * ```
 */
export function decodeBlocks<D extends DTypeLike = "float32">(
  bytes: ArrayBufferView | ArrayBufferLike,
  format: BlockFormatLike,
  options?: { as?: D; out?: TypedArray | Float16ArrayLike },
): ArrayOf<D> {
  const { as, out } = readOptions(options, ["as", "out"]);
  const { name, blockBytes, blockElements, row } = readFormat(format);
  const storage = plainStorage(readFloatDType(as, "as"));
  const given = regionOf(bytes, "The input");
  if (!given) throw wrongArgument("The input", "a typed array or a buffer", bytes);
  if (given.byteLength % blockBytes !== 0) {
    const problem = `${given.byteLength} bytes are not a whole number of ${name} blocks, of ${blockBytes} bytes each.`;
    throw new TensorSpecError("invalid-argument", problem);
  }
  const length = (given.byteLength / blockBytes) * blockElements;
  const result = readOutput(out, storage, length);
  const region = apartFrom(result, given);
  const bytesFor = (count: number) => (count / blockElements) * blockBytes;
  const done = workInArena(region, result, length, (arena, input, output, count) =>
    arena.decode(input, output, count, row, storage),
  );
  for (let start = done; start < length; start += CHUNK_LENGTH) {
    const count = Math.min(CHUNK_LENGTH, length - start);
    quantStaging.stage(region, bytesFor(start), bytesFor(count));
    quantCore.ask(
      (core) => core.decodeChunk(),
      quantCore.begin().add(storage.id).add(count).add(row),
    );
    quantStaging.collect(result, storage.bytesFor(start), storage.bytesFor(count));
  }
  return result as ArrayOf<D>;
}

/**
 * Values as GGML's blocks. A format with a closed formula gives GGML's own bytes. For q4_k, q5_k and
 * q6_k, the scales come from a search of our own.
 *
 * @throws {@link TensorSpecError} `invalid-argument` for a format that we can't encode, values that
 * are not whole blocks, or a value that is not finite; `overflow` for one that the format cannot reach.
 * @example
 * ```ts
 * const bytes = encodeBlocks(new Float32Array(32).fill(-4), "q4_0");
 * [bytes.length, decodeBlocks(bytes, "q4_0")[0]]; // [18, -4]
 * ```
 */
export function encodeBlocks(
  values: Values,
  format: BlockFormatLike,
  options?: { from?: DTypeLike; out?: Uint8Array },
): ArrayOf<"uint8"> {
  const { from, out } = readOptions(options, ["from", "out"]);
  const { name, blockBytes, blockElements, canEncode, row } = readFormat(format);
  if (!canEncode) {
    const help = `These can be encoded: ${namesOf(BLOCK_FORMATS.filter((each) => each.canEncode))}.`;
    throw new TensorSpecError("invalid-argument", `${name} can only be decoded.`, help);
  }
  const given = readElements(
    values,
    { from },
    (likely) => `encodeBlocks(values, "${name}", { from: "${likely}" })`,
  );
  requireReal(given.storage.dtype, "The values");
  if (given.length % blockElements !== 0) {
    const problem = `${given.length} values are not a whole number of ${name} blocks, of ${blockElements} values each.`;
    throw new TensorSpecError("invalid-argument", problem, "Pad them with zeros.");
  }
  const bytesFor = (count: number) => (count / blockElements) * blockBytes;
  const result = readOutput(out, plainStorage(resolveDType("uint8")), bytesFor(given.length));
  const source = { ...given, region: apartFrom(result, given.region) };
  const messageFor = (count: number) =>
    quantCore.begin().add(source.storage.id).add(count).add(row);
  forEachChunk(source, (start, count) => {
    requireFiniteChunk(source, start, count);
    const index = start + quantCore.ask((core) => core.findTooLarge(), messageFor(count)).number();
    if (index === start + count) return;
    const problem = `The value ${showElement(source, index)} at index ${index} is too large for ${name}.`;
    throw new TensorSpecError(
      "overflow",
      problem,
      "Scale the values down, or keep them as floats.",
    );
  });
  forEachChunk(source, (start, count) => {
    quantCore.ask((core) => core.encodeChunk(), messageFor(count));
    quantStaging.collect(result, bytesFor(start), bytesFor(count));
  });
  return result as ArrayOf<"uint8">;
}
