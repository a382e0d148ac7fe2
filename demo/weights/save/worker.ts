// Writes a checkpoint, apart from the worker that analyses it, so that neither waits for the other.

import { expose } from "comlink";
import { Obstacle } from "../../../web/cli/shared/convert/obstacle.js";
import { streamOf } from "../../../web/cli/shared/convert/stream.js";
import { describe } from "../../../web/cli/shared/convert/summary.js";
import { nameOf, totalOf } from "../../../web/cli/shared/listed.js";
import { describeFailure } from "../failures.js";
import { pausing, type Step } from "../pausing.js";
import type { Failure, Preview, Saved, Wish } from "./messages.js";
import { prepare } from "./prepare.js";

/** A piece may be overwritten once `write` has settled. */
interface Sink {
  write(piece: Uint8Array<ArrayBuffer>): unknown;
  close(): Promise<Blob | undefined>;
  abort(): unknown;
}

/** The browser keeps what is written aside, until the file is closed. */
async function fileSink(handle: FileSystemFileHandle): Promise<Sink> {
  const file = await handle.createWritable();
  return {
    write: (piece) => file.write(piece),
    close: () => file.close().then(() => undefined),
    abort: () => file.abort().catch(() => {}),
  };
}

function blobSink(): Sink {
  const parts: Blob[] = [];
  return {
    write: (piece) => parts.push(new Blob([piece])),
    async close() {
      const blob = new Blob(parts);
      // A browser that had no room for it says so only when it is read.
      await blob
        .slice(-1)
        .arrayBuffer()
        .catch(() => Promise.reject(new Error("The browser has no room to hold this file.")));
      return blob;
    },
    abort: () => parts.splice(0),
  };
}

function remediesFor({ tensor, trouble }: Obstacle, { leftOut = [] }: Wish): Failure["remedies"] {
  const without: Failure["remedies"] = [
    ["Save without it", { leftOut: [...leftOut, tensor.name] }],
  ];
  const anyway: Failure["remedies"] = [["Lose small values, and save", { mayUnderflow: true }]];
  const clamped: Failure["remedies"] = [["Clamp large values, and save", { saturates: true }]];
  return {
    type: without,
    overflow: clamped,
    underflow: anyway,
    unencodable: without,
    emptied: [...without, ...anyway],
    unreadable: [],
  }[trouble];
}

function failureOf(error: unknown, wish: Wish): Failure {
  if (!(error instanceof Obstacle)) return { failure: describeFailure(error), remedies: [] };
  const failure = `Tensor ${nameOf(error.tensor)}: ${describeFailure(error.reason)}`;
  return { failure, remedies: remediesFor(error, wish) };
}

async function write(
  wish: Wish,
  handle: FileSystemFileHandle | undefined,
  step: Step,
): Promise<Saved> {
  const [conversion, { fileName }] = await prepare(wish);
  const total = totalOf(conversion.plan.map(({ tensor }) => tensor));
  let [done, bytes] = [0, 0];
  const reader = streamOf(conversion, (amount) => {
    done += amount;
  }).getReader();
  const sink = handle ? await fileSink(handle) : blobSink();
  try {
    // A pipe would read ahead, into the memory of the piece that is being written.
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      bytes += next.value.length;
      await sink.write(next.value as Uint8Array<ArrayBuffer>);
      await step(done / (total || 1));
    }
  } catch (error) {
    await Promise.allSettled([sink.abort(), reader.cancel()]);
    throw error;
  }
  const lines = describe({ ...conversion, output: handle?.name ?? fileName, bytes });
  if (wish.saturates) lines.push(`Values that were too large for ${wish.target} were clamped.`);
  return { lines, blob: await sink.close() };
}

let writing = new AbortController();

const saver = {
  async preview(wish: Wish): Promise<Preview | Failure> {
    try {
      const [conversion, preview] = await prepare(wish);
      // Making the header may fail too, and it is better to know before a folder is chosen.
      streamOf(conversion, () => {});
      return preview;
    } catch (error) {
      return failureOf(error, wish);
    }
  },

  /** Without a handle, it gives a Blob. Undefined if it is cancelled. */
  save(
    wish: Wish,
    handle: FileSystemFileHandle | undefined,
    onProgress: (fraction: number) => void,
  ): Promise<Saved | Failure | undefined> {
    writing = new AbortController();
    const { signal } = writing;
    return write(wish, handle, pausing(signal, onProgress)).catch((error) =>
      signal.aborted ? undefined : failureOf(error, wish),
    );
  },

  cancel: (): void => writing.abort(),
};

export type Saver = typeof saver;

expose(saver);
