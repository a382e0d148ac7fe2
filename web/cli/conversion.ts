// Converts one tensor's values, and stops rather than lose them at either end of the range.

import { castTensor, type DTypeName, type Tensor } from "tensorspec";
import { hasCode, Refusal, reasonOf } from "./refusal.js";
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
): Tensor {
  try {
    return castTensor(chunk, to, { overflow: saturates ? "saturate" : "throw" });
  } catch (error) {
    if (!hasCode(error, "overflow")) throw error;
    const reason = reasonOf(error).replace(
      /(?<=index )\d+/,
      (index) => `${chunk.start + Number(index)}`,
    );
    throw new Refusal(`${subject}: ${reason} To clamp such values, add --saturate.`);
  }
}

export async function* convertedChunks(
  chunks: AsyncIterable<Tensor & { start: number }>,
  conversion: Conversion,
  subject: string,
): AsyncGenerator<Tensor> {
  const underflow = new Underflow(conversion.to);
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
