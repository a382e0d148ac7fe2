// What the commands that use worker threads share.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Call } from "./command.js";
import { Refusal } from "./refusal.js";

// A disk, or the one thread that writes, can't keep up with more than this.
const MOST_USEFUL_THREADS = 16;

export function readThreads({ threads }: Call["options"]): number {
  if (typeof threads !== "string") return Math.min(availableParallelism(), MOST_USEFUL_THREADS);
  if (/^[1-9]\d{0,2}$/.test(threads)) return Number(threads);
  throw new Refusal(`--threads takes a number from 1 to 999, not "${threads}".`);
}

export function startWorker(file: URL, workerData?: unknown): Worker {
  // It makes little garbage, and would otherwise get 48 MB for it.
  return new Worker(file, { workerData, resourceLimits: { maxYoungGenerationSizeMb: 2 } });
}
