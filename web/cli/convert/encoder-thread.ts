// A worker thread, which encodes one chunk after another.

import { parentPort } from "node:worker_threads";
import type { BlockFormat } from "tensorspec/quant";
import { reasonOf } from "../refusal.js";
import { type Encoded, encodeChunk } from "../shared/convert/blocks.js";
import type { Chunk } from "../shared/read.js";

export interface Job {
  readonly chunk: Chunk;
  readonly format: BlockFormat;
}

export type Answer = Encoded | { readonly refusal: string };

function encode({ chunk, format }: Job): Answer {
  try {
    return encodeChunk(chunk, format);
  } catch (error) {
    return { refusal: reasonOf(error) };
  }
}

parentPort?.on("message", (job: Job) => {
  const answer = encode(job);
  // The spent chunk goes back too, or each thread would heap up its own before it collects any.
  const buffers = [job.chunk.data.buffer, ...("blocks" in answer ? [answer.blocks.buffer] : [])];
  parentPort?.postMessage({ ...answer, buffers }, buffers as ArrayBuffer[]);
});
