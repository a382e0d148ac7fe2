// Streams a conversion into a file.

import type { Checkpoint } from "../checkpoint.js";
import { withProgress } from "../progress.js";
import { about, Refusal, reasonOf } from "../refusal.js";
import { writeSafely } from "../safe-write.js";
import { orderFor } from "../shared/convert/blocks.js";
import { Obstacle, type Trouble } from "../shared/convert/obstacle.js";
import type { Conversion } from "../shared/convert/plan.js";
import { streamOf } from "../shared/convert/stream.js";
import { totalOf } from "../shared/listed.js";
import { Encoders } from "./encoders.js";

interface Writing {
  readonly checkpoint: Checkpoint;
  readonly output: string;
  readonly mayReplace: boolean;
  readonly threads: number;
}

const WAYS_ON: Record<Trouble, string> = {
  type: "To leave it out, add --exclude.",
  overflow: "To clamp such values, add --saturate.",
  underflow: "Choose a dtype of wider range, or add --allow-underflow.",
  unencodable: "To leave it out, add --exclude.",
  emptied: "Leave it out with --exclude, or add --allow-underflow.",
  unreadable: "",
};

/** Says which flag gets past an obstacle. */
export async function advising<T>(checkpoint: Checkpoint, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    const { tensor, reason, trouble } = error;
    const words = `${checkpoint.subjectOf(tensor)}: ${reasonOf(reason)} ${WAYS_ON[trouble]}`;
    throw new Refusal(words.trimEnd());
  }
}

export function write(conversion: Conversion, writing: Writing): Promise<void> {
  const { checkpoint, output, mayReplace, threads } = writing;
  return withProgress(totalOf(checkpoint.tensors), async (advance) => {
    const orders = conversion.plan.flatMap((planned) => orderFor(planned) ?? []);
    const encoders = new Encoders(checkpoint, orders, { threads, advance });
    const stream = await about(checkpoint.path, async () =>
      streamOf(conversion, advance, (order) => encoders.encode(order)),
    );
    try {
      await about(output, () =>
        advising(checkpoint, () => writeSafely(output, stream, mayReplace)),
      );
    } finally {
      await encoders.stop();
    }
  });
}
