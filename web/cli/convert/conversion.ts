// Converts one tensor's values, and stops rather than lose them at either end of the range.

import { asDType, castTensor, type DTypeName, type Tensor } from "tensorspec";
import { hasCode, Refusal, reasonCountingFrom } from "../refusal.js";
import { Underflow } from "./underflow.js";

export interface Conversion {
  readonly to: DTypeName;
  readonly saturates: boolean;
  readonly mayUnderflow: boolean;
  /** How many values have become zero, in each tensor that lost any. */
  readonly vanished: number[];
}

// Every chunk's result goes here, since each is written before the next is asked for.
let room = new ArrayBuffer(0);

function roomFor(to: DTypeName, length: number): Tensor["data"] {
  const { arrayType, size } = asDType(to);
  if (room.byteLength < length * size) room = new ArrayBuffer(length * size);
  return new (arrayType as Float64ArrayConstructor)(room, 0, length);
}

function castChunk(
  chunk: Tensor & { start: number },
  { to, saturates }: Conversion,
  subject: string,
): Tensor {
  const out = roomFor(to, chunk.data.length);
  try {
    return castTensor(chunk, to, { out, overflow: saturates ? "saturate" : "throw" });
  } catch (error) {
    if (!hasCode(error, "overflow")) throw error;
    const reason = reasonCountingFrom(chunk.start, error);
    throw new Refusal(`${subject}: ${reason} To clamp such values, add --saturate.`);
  }
}

export async function* convertedChunks(
  chunks: AsyncIterable<Tensor & { start: number }>,
  conversion: Conversion,
  { subject, length }: { subject: string; length: number },
): AsyncGenerator<Tensor> {
  const underflow = new Underflow(conversion.to, length);
  for await (const chunk of chunks) {
    const result = castChunk(chunk, conversion, subject);
    underflow.add(chunk, result);
    yield result;
  }
  const loss = conversion.mayUnderflow ? undefined : underflow.describeLoss();
  if (loss)
    throw new Refusal(
      `${subject}: ${loss} Choose a dtype of wider range, or add --allow-underflow.`,
    );
  if (underflow.vanished > 0) conversion.vanished.push(underflow.vanished);
}
