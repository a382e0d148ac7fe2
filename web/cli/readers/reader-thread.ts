// A worker thread, which opens the checkpoints for itself and then does one job after another.

import { parentPort, workerData } from "node:worker_threads";
import { Checkpoint, type Opening } from "../checkpoint.js";
import { LostFile, Refusal } from "../refusal.js";
import { type Job, perform, type Result } from "./jobs.js";

export type Report =
  | { readonly isReady: true }
  | { readonly advanced: number }
  | { readonly result: Result }
  | { readonly refusal: string; readonly isFileLost: boolean };

const tell = (report: Report) => parentPort?.postMessage(report);

const checkpoints = await Promise.all(
  (workerData as Opening[]).map(({ location, options }) => Checkpoint.open(location, options)),
);
parentPort?.on("message", async (job: Job) => {
  try {
    tell({ result: await perform(job, checkpoints, (advanced) => tell({ advanced })) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell({ refusal: error.message, isFileLost: error instanceof LostFile });
  }
});
tell({ isReady: true });
