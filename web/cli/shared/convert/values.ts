// Converts one tensor's values, and stops rather than lose them at either end of the range.

import { castTensor, type DTypeName, type Tensor, TensorSpecError } from "tensorspec";
import { elementsOf, type Listed } from "../listed.js";
import type { Chunk } from "../read.js";
import { countingFrom, Obstacle } from "./obstacle.js";
import type { Conversion } from "./plan.js";
import { inWasmMemory, roomFor } from "./rooms.js";
import { Underflow } from "./underflow.js";

function castChunk(chunk: Chunk, tensor: Listed, to: DTypeName, saturates: boolean): Tensor {
  const out = roomFor("result", to, chunk.data.length);
  try {
    return castTensor(chunk, to, { out, overflow: saturates ? "saturate" : "throw" });
  } catch (error) {
    if (!(error instanceof TensorSpecError && error.code === "overflow")) throw error;
    throw new Obstacle(tensor, "overflow", countingFrom(chunk.start, error));
  }
}

/** Each lasts only until the next is asked for. */
export async function* convertedChunks(
  chunks: AsyncIterable<Chunk>,
  tensor: Listed,
  to: DTypeName,
  { saturates, mayUnderflow, vanished }: Conversion,
): AsyncGenerator<Tensor> {
  const underflow = new Underflow(to, elementsOf(tensor));
  for await (const chunk of inWasmMemory(chunks, to)) {
    const result = castChunk(chunk, tensor, to, saturates);
    underflow.add(chunk, result);
    yield result;
  }
  const loss = mayUnderflow ? undefined : underflow.describeLoss();
  if (loss) throw new Obstacle(tensor, "underflow", loss);
  if (underflow.vanished > 0) vanished.push(underflow.vanished);
}
