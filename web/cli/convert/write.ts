// Streams a plan's tensors into a file.

import path from "node:path";
import type { DTypeName } from "tensorspec";
import { streamGguf, streamSafetensors } from "tensorspec/files";
import type { Checkpoint } from "../checkpoint.js";
import { elementsOf, type Listed, totalOf } from "../listed.js";
import { type Advance, withProgress } from "../progress.js";
import { about } from "../refusal.js";
import { writeSafely } from "../safe-write.js";
import { type Conversion, convertedChunks } from "./conversion.js";
import { Encoders, type Order } from "./encoders.js";
import { metadataAsText, metadataForGguf } from "./metadata.js";
import { blockFormatOf, type Container, type Planned, type Type, typeInFile } from "./plan.js";

export interface Writing extends Omit<Conversion, "to"> {
  readonly checkpoint: Checkpoint;
  readonly container: Container;
  readonly target: Type | undefined;
  readonly plan: readonly Planned[];
  readonly output: string;
  readonly mayReplace: boolean;
  readonly threads: number;
}

/** A tensor with no name, and those after it in an npy file, are named after the file. */
function nameFor({ name }: Listed, { path: input, file }: Checkpoint): string {
  if (name !== "" && file.format !== "npy") return name;
  return [path.parse(input).name, name].filter(Boolean).join(".");
}

function chunksOf({ tensor, type }: Planned, writing: Writing, advance: Advance) {
  const { checkpoint, saturates } = writing;
  const chunks = checkpoint.borrowedChunks(tensor, advance);
  // --saturate also clamps infinities, so it has work to do even where the dtype stays.
  if (type === tensor.dtype && !(saturates && type === writing.target)) return chunks;
  return convertedChunks(
    chunks,
    { ...writing, to: type as DTypeName },
    { subject: checkpoint.subjectOf(tensor), length: elementsOf(tensor) },
  );
}

/** The file's writer is done with each piece before it asks for the next, so none needs copying. */
async function* valuesOf(planned: Planned, writing: Writing, advance: Advance) {
  for await (const chunk of chunksOf(planned, writing, advance)) yield { ...chunk, copy: false };
}

function asSafetensors(writing: Writing, advance: Advance): ReadableStream<Uint8Array> {
  const { checkpoint, plan } = writing;
  const tensors = plan.map((planned) => ({
    name: nameFor(planned.tensor, checkpoint),
    shape: planned.tensor.shape,
    dtype: planned.type as DTypeName,
    data: () => valuesOf(planned, writing, advance),
  }));
  return streamSafetensors(tensors, metadataAsText(checkpoint));
}

function asGguf(writing: Writing, advance: Advance): [ReadableStream<Uint8Array>, Encoders] {
  const { checkpoint, plan } = writing;
  const orders = new Map<Planned, Order>();
  for (const planned of plan) {
    const format = blockFormatOf(planned.type);
    if (format && planned.type !== typeInFile(planned.tensor))
      orders.set(planned, { ...planned, format });
  }
  const encoders = new Encoders(checkpoint, [...orders.values()], { ...writing, advance });
  const tensors = plan.map((planned) => ({
    name: nameFor(planned.tensor, checkpoint),
    shape: planned.tensor.shape,
    type: planned.type,
    data() {
      const order = orders.get(planned);
      if (order) return encoders.blocksOf(order);
      const { tensor, type } = planned;
      return type === tensor.blockFormat
        ? checkpoint.blocks(tensor, advance)
        : valuesOf(planned, writing, advance);
    },
  }));
  return [streamGguf(tensors, ...metadataForGguf(checkpoint, writing.target)), encoders];
}

export function write(writing: Writing): Promise<void> {
  const { checkpoint, container, output, mayReplace } = writing;
  return withProgress(totalOf(checkpoint.tensors), async (advance) => {
    const [stream, encoders] = await about(checkpoint.path, async () =>
      container === "gguf"
        ? asGguf(writing, advance)
        : ([asSafetensors(writing, advance), undefined] as const),
    );
    try {
      await about(output, () => writeSafely(output, stream, mayReplace));
    } finally {
      await encoders?.stop();
    }
  });
}
