// Converts one tensor's values, and stops rather than lose them at either end of the range.

import { castTensor, type DTypeName, type Tensor } from "tensorspec";
import { hasCode, Refusal, reasonCountingFrom } from "../refusal.js";
import { Underflow } from "./underflow.js";

export interface Conversion {
  readonly to: DTypeName;
  readonly saturates: boolean;
  readonly mayUnderflow: boolean;
  /** How many values have become zero, in each tensor that lost any. */
  readonly vanished: number[];
}

function castChunk(
  chunk: Tensor & { start: number },
  { to, saturates }: Conversion,
  subject: string,
  out: Tensor["data"] | undefined,
): Tensor {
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
  subject: string,
): AsyncGenerator<Tensor> {
  const underflow = new Underflow(conversion.to);
  let result: Tensor | undefined;
  for await (const chunk of chunks) {
    // No chunk is longer than the one before it, which has been copied by now.
    result = castChunk(chunk, conversion, subject, result?.data.subarray(0, chunk.data.length));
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
