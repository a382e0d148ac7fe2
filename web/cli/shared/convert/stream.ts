// The bytes of a converted file.

import type { DTypeName } from "tensorspec";
import { streamGguf, streamSafetensors } from "tensorspec/files";
import type { Listed } from "../listed.js";
import { type Advance, chunksOf, storedBlocksOf } from "../read.js";
import { type Encoded, encodeChunk, type Order, orderFor, unlessEmptied } from "./blocks.js";
import { metadataAsText, metadataForGguf } from "./metadata.js";
import { Obstacle } from "./obstacle.js";
import type { Conversion, Planned } from "./plan.js";
import { convertedChunks } from "./values.js";

type Encode = (order: Order) => AsyncIterable<Encoded>;

/** A tensor with no name, and those after it in an npy file, are named after the file. */
function nameFor({ name }: Listed, { stem, file }: Conversion): string {
  if (name !== "" && file.format !== "npy") return name;
  return [stem, name].filter(Boolean).join(".");
}

async function* reading<Piece>(
  tensor: Listed,
  pieces: AsyncIterable<Piece>,
): AsyncGenerator<Piece> {
  try {
    yield* pieces;
  } catch (error) {
    throw new Obstacle(tensor, "unreadable", error);
  }
}

const borrowedChunks = (tensor: Listed, { file }: Conversion, advance: Advance) =>
  reading(tensor, chunksOf(file, tensor, advance, true));

/** The file's writer is done with each piece before it asks for the next, so none needs copying. */
async function* valuesOf({ tensor, type }: Planned, conversion: Conversion, advance: Advance) {
  const given = borrowedChunks(tensor, conversion, advance);
  // Saturating also clamps infinities, so it has work to do even where the dtype stays.
  const isCopy = type === tensor.dtype && !(conversion.saturates && type === conversion.target);
  const chunks = isCopy ? given : convertedChunks(given, tensor, type as DTypeName, conversion);
  for await (const chunk of chunks) yield { ...chunk, copy: false };
}

function encodingHere(conversion: Conversion, advance: Advance): Encode {
  return async function* ({ tensor, format }) {
    for await (const chunk of borrowedChunks(tensor, conversion, advance)) {
      try {
        yield encodeChunk(chunk, format);
      } catch (error) {
        throw new Obstacle(tensor, "unencodable", error);
      }
    }
  };
}

/**
 * A piece lasts only until the next is read. The stream fails with an {@link Obstacle} rather than
 * lose values. `advance` counts elements.
 */
export function streamOf(
  conversion: Conversion,
  advance: Advance,
  encode = encodingHere(conversion, advance),
): ReadableStream<Uint8Array> {
  const { file, container, target, plan, mayUnderflow } = conversion;
  const headerOf = ({ tensor }: Planned) => ({
    name: nameFor(tensor, conversion),
    shape: tensor.shape,
  });
  if (container === "safetensors") {
    const tensors = plan.map((planned) => ({
      ...headerOf(planned),
      dtype: planned.type as DTypeName,
      data: () => valuesOf(planned, conversion, advance),
    }));
    return streamSafetensors(tensors, metadataAsText(file));
  }
  const tensors = plan.map((planned) => ({
    ...headerOf(planned),
    type: planned.type,
    data() {
      const order = orderFor(planned);
      if (order) return mayUnderflow ? encode(order) : unlessEmptied(encode(order), order);
      const { tensor, type } = planned;
      return type === tensor.blockFormat
        ? reading(tensor, storedBlocksOf(file, tensor, advance))
        : valuesOf(planned, conversion, advance);
    },
  }));
  return streamGguf(tensors, ...metadataForGguf(file, target));
}
