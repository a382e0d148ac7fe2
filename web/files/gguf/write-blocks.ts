// A streamed tensor's values, as GGML's blocks.

import { show, wrongArgument } from "../../base/arguments.js";
import { bytesOf, typedArrayName } from "../../base/bytes.js";
import { TensorSpecError, withContext } from "../../base/error.js";
import { converted } from "../../cast/convert.js";
import { dtypeOfView, toCastable } from "../../cast/elements.js";
import { elementsIn, plainStorage } from "../../cast/storage.js";
import { resolveDType } from "../../dtype/dtype.js";
import { dtypeOfTensor, isOnnxTensor } from "../../dtype/spec.js";
import type { BlockFormat } from "../../quant/formats.js";
import { piecesOf } from "../stored.js";
import {
  bytesOfPiece,
  fieldsOfPiece,
  joinedBytes,
  type Waiting,
  wrongLength,
} from "../streaming.js";

/** A piece of any real dtype, as float32s of a few MB at a time. */
function* floatsIn(piece: unknown, name: string): Generator<Uint8Array> {
  const tensor = fieldsOfPiece(piece);
  if (!typedArrayName(tensor.data))
    throw wrongArgument(`The data of ${show(name)}`, "a typed array or a tensor", tensor.data);
  const stated =
    isOnnxTensor(tensor) || tensor.dtype !== undefined
      ? toCastable(dtypeOfTensor(tensor))
      : undefined;
  const dtype = dtypeOfView(tensor.data, stated, (likely) => `{ data, dtype: "${likely}" }`);
  if (!dtype.isFloating)
    throw new TensorSpecError(
      "dtype-mismatch",
      `Blocks hold floats, but the data of ${show(name)} is ${dtype.name}.`,
    );
  const [storage, float32] = [plainStorage(dtype), plainStorage(resolveDType("float32"))];
  const bytes = bytesOfPiece(piece, name, dtype);
  for (const { start, length } of piecesOf(
    { start: 0, length: storage.lengthIn(bytes.length) },
    float32,
    float32,
  )) {
    const part = elementsIn(bytes, storage, start, length);
    yield bytesOf(storage === float32 ? part.region : converted(part, float32));
  }
}

export async function* blocksOf(tensor: Waiting, format: BlockFormat): AsyncGenerator<Uint8Array> {
  const { name, blockBytes, blockElements } = format;
  // Only programs that write blocks load the encoders.
  const { encodeBlocks } = await import("../../quant.js");
  let written = 0;
  // Values that don't yet fill a block.
  let waiting: Uint8Array = new Uint8Array(0);
  const counted = (bytes: Uint8Array) => {
    written += (bytes.length / blockBytes) * blockElements;
    if (written > tensor.length) throw wrongLength(tensor, "more");
    return bytes;
  };
  const encoded = (floats: Uint8Array) => {
    try {
      return encodeBlocks(floats, name, { from: "float32" });
    } catch (error) {
      if (!(error instanceof TensorSpecError)) throw error;
      throw withContext(
        `In tensor ${show(tensor.name)}, counting from value ${written}:`,
        error,
        error,
      );
    }
  };
  for await (const piece of tensor.pieces()) {
    const { blocks } = fieldsOfPiece(piece);
    if (blocks !== undefined) {
      if (
        typedArrayName(blocks) !== "Uint8Array" ||
        (blocks as Uint8Array).length % blockBytes !== 0 ||
        waiting.length > 0
      )
        throw wrongArgument(
          `The blocks of ${show(tensor.name)}`,
          `whole ${name} blocks, in a Uint8Array`,
          blocks,
        );
      yield counted(new Uint8Array(blocks as Uint8Array));
      continue;
    }
    for (const floats of floatsIn(piece, tensor.name)) {
      const all = joinedBytes(waiting, floats);
      const ready = all.length - (all.length % (4 * blockElements));
      waiting = all.slice(ready);
      if (ready > 0) yield counted(encoded(all.subarray(0, ready)));
    }
  }
  if (written < tensor.length || waiting.length > 0)
    throw wrongLength(tensor, written + waiting.length / 4);
}
