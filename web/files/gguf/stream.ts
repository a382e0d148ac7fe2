import { isObject, readEntries, readName, show } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import { encodeUtf8 } from "../../base/utf8.js";
import { toCastable } from "../../cast/elements.js";
import { plainStorage } from "../../cast/storage.js";
import type { DTypeLike } from "../../dtype/types.js";
import { type BlockFormat, type BlockFormatName, listBlockFormats } from "../../quant/formats.js";
import {
  type Piece,
  readStreamedTensors,
  type StreamedTensor,
  storedBytesOf,
  streamOf,
  type Waiting,
} from "../streaming.js";
import { HeaderWriter, paddingAfter } from "./header-writer.js";
import { DEFAULT_ALIGNMENT, type GgufType, PLAIN_TYPES, typesOfMetadata } from "./types.js";
import { blocksOf } from "./write-blocks.js";
import { writeEntry } from "./write-metadata.js";

const VERSION = 3;
const LARGEST_ALIGNMENT = 2 ** 20;

/** A tensor for {@link streamGguf}. A piece may also be `blocks` that are already encoded. */
export interface StreamedGgufTensor
  extends Omit<StreamedTensor<Piece | { blocks: Uint8Array }>, "dtype"> {
  type: DTypeLike | BlockFormatName;
}

interface Slot {
  readonly ggmlType: number;
  readonly byteLength: number;
  contents(): AsyncIterable<Uint8Array>;
}

function blockSlot(tensor: Waiting, format: BlockFormat): Slot {
  const { name, ggmlType, blockBytes, blockElements } = format;
  const width = tensor.shape.at(-1) ?? 1;
  if (width % blockElements !== 0) {
    const problem = `Tensor ${show(tensor.name)} has rows of ${width}, which are not whole ${name} blocks of ${blockElements}.`;
    throw new TensorSpecError("invalid-shape", problem, "Store it as floats.");
  }
  const byteLength = (tensor.length / blockElements) * blockBytes;
  return { ggmlType, byteLength, contents: () => blocksOf(tensor, format) };
}

function slotFor(tensor: Waiting): Slot {
  const { type } = tensor.fields;
  const format = listBlockFormats().find(
    ({ name }) => typeof type === "string" && name === type.toLowerCase(),
  );
  if (format) return blockSlot(tensor, format);
  const storage = plainStorage(toCastable(type));
  const { name } = storage.dtype.baseDType;
  const [number] = Object.entries(PLAIN_TYPES).find(([, [, dtype]]) => dtype === name) ?? [];
  if (number === undefined) {
    const problem = `GGUF has no ${name}, the dtype of ${show(tensor.name)}.`;
    throw new TensorSpecError("unsupported-dtype", problem, "Convert it with castTensor.");
  }
  const contents = () => storedBytesOf(tensor, storage);
  return { ggmlType: Number(number), byteLength: storage.bytesFor(tensor.length), contents };
}

function readAlignment(value: unknown = DEFAULT_ALIGNMENT): number {
  const isInRange = typeof value === "number" && value >= 1 && value <= LARGEST_ALIGNMENT;
  if (isInRange && Number.isInteger(Math.log2(value))) return value;
  const problem = `general.alignment must be a power of two up to ${LARGEST_ALIGNMENT}, not ${show(value)}.`;
  throw new TensorSpecError("invalid-argument", problem);
}

/**
 * Writes a GGUF file of any size in constant memory, with the tensors in the order given. Each is stored
 * as its `type`: a dtype that GGUF has, or a block format, for which its data may be any floats. Metadata
 * that {@link openTensors} gave keeps its types. For a copy of it, pass the file's `metadataTypes` too.
 *
 * @throws {@link TensorSpecError} `invalid-shape` for rows that are not whole blocks.
 * @example
 * ```ts
 * const data = () => new Float32Array(64).fill(-4);
 * const stream = streamGguf([{ name: "w", type: "q4_0", shape: [2, 32], data }], { "general.name": "tiny" });
 * const file = await openTensors(await new Response(stream).blob());
 * [file.tensors[0]?.byteLength, (await file.read("w")).data[0]]; // [36, -4]
 * ```
 */
export function streamGguf(
  tensors: readonly StreamedGgufTensor[],
  metadata?: Readonly<Record<string, unknown>>,
  metadataTypes?: Readonly<Record<string, GgufType>>,
): ReadableStream<Uint8Array> {
  const slots = readStreamedTensors(tensors).map((tensor) => ({ ...tensor, ...slotFor(tensor) }));
  const entries = new Map(readEntries(metadata ?? {}, "The metadata"));
  const remembered = isObject(metadata) ? typesOfMetadata.get(metadata) : undefined;
  const types = new Map(readEntries(metadataTypes ?? remembered ?? {}, "The metadata's types"));
  const alignment = readAlignment(entries.get("general.alignment"));

  const writer = new HeaderWriter().raw(encodeUtf8("GGUF")).uint32(VERSION);
  writer.count(slots.length).count(entries.size);
  for (const [key, value] of entries)
    writeEntry(writer, readName(key, "A metadata key"), value, types.get(key));
  let offset = 0;
  for (const { name, shape, ggmlType, byteLength } of slots) {
    writer.string(readName(name, "A tensor's name")).uint32(shape.length);
    for (const size of shape.toReversed()) writer.count(size);
    writer.uint32(ggmlType).count(offset);
    offset += byteLength + paddingAfter(byteLength, alignment);
  }
  const header = writer.finish(alignment);

  async function* parts() {
    yield header;
    for (const { contents, byteLength } of slots) {
      yield* contents();
      if (byteLength % alignment > 0) yield new Uint8Array(paddingAfter(byteLength, alignment));
    }
  }
  return streamOf(parts());
}
