import { type Tensor, TensorSpecError } from "tensorspec";
import { openSafetensors, readNpy, type SafetensorsFile } from "tensorspec/files";
import { analyse } from "./analyse.js";
import type { Answer, Request } from "./messages.js";
import { sampleFile } from "./sample.js";

// Reading takes about this much of the time that an analysis does.
const READING = 0.1;
const PAUSE_EVERY_MS = 40;

let read: SafetensorsFile["read"] | (() => Promise<Tensor>) | undefined;
let current = new AbortController();

async function open(
  { file, npyDType }: Request & { kind: "open" },
  signal: AbortSignal,
  report: (fraction: number) => void,
): Promise<Answer> {
  if (!file || (await file.slice(1, 6).text()) !== "NUMPY") {
    const opened = await openSafetensors(file ?? sampleFile());
    signal.throwIfAborted();
    read = opened.read;
    return { kind: "opened", tensors: opened.tensors, metadata: opened.metadata };
  }
  const tensor = await readNpy(file, {
    dtype: npyDType,
    signal,
    onProgress: (done, total) => report(done / (total || 1)),
  });
  read = async () => tensor;
  const { dtype, shape, data } = tensor;
  return {
    kind: "opened",
    metadata: {},
    tensors: [{ name: file.name, dtype, rawDType: dtype, shape, byteLength: data.byteLength }],
  };
}

async function analyseTensor(
  name: string,
  signal: AbortSignal,
  report: (fraction: number) => void,
): Promise<Answer> {
  if (!read) throw new Error("No file is open.");
  const tensor = await read(name, {
    signal,
    onProgress: (done, total) => report((READING * done) / (total || 1)),
  });
  let lastPause = performance.now();
  const analysis = await analyse(tensor, async (fraction) => {
    if (performance.now() - lastPause < PAUSE_EVERY_MS) return;
    report(READING + (1 - READING) * fraction);
    // A timer lets a newer request in.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    lastPause = performance.now();
  });
  return { kind: "analysed", analysis };
}

addEventListener(
  "message",
  async ({ data: { id, request } }: MessageEvent<{ id: number; request: Request }>) => {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    const answer = (message: Answer) => postMessage({ id, answer: message });
    const report = (fraction: number) => answer({ kind: "progress", fraction });
    try {
      if (request.kind === "open") answer(await open(request, signal, report));
      if (request.kind === "analyse") answer(await analyseTensor(request.name, signal, report));
    } catch (error) {
      const needsDType = error instanceof TensorSpecError && error.code === "ambiguous-dtype";
      answer({
        kind: "failed",
        message: error instanceof Error ? error.message : String(error),
        needsDType,
      });
    }
  },
);
