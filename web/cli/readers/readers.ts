// Shares out whole tensors among this thread and some workers, so results don't depend on their number.

import type { Worker } from "node:worker_threads";
import type { Checkpoint } from "../checkpoint.js";
import type { Option } from "../command.js";
import { withProgress } from "../progress.js";
import { LostFile, Refusal } from "../refusal.js";
import { type Listed, totalOf } from "../shared/listed.js";
import type { Advance } from "../shared/read.js";
import { startWorker } from "../threads.js";
import { type Job, perform, type Result, type Results } from "./jobs.js";
import type { Report } from "./reader-thread.js";

export const THREADS_OPTION: Record<string, Option> = {
  threads: { value: "N", help: "The most threads that read tensors" },
};

// This thread reads about as many in the time that another takes to start.
const ELEMENTS_FOR_A_THREAD = 2 ** 25;

interface Order {
  readonly job: Job;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** A thread, which takes one order at a time. */
type Reader = (order: Order) => void;

export class Readers {
  private readonly orders: Order[] = [];
  private taken = 0;
  private idle: Reader[] = [];
  private readonly workers: Worker[] = [];

  constructor(
    private readonly checkpoints: readonly Checkpoint[],
    private readonly advance: Advance,
  ) {
    const here: Reader = ({ job, resolve, reject }) =>
      perform(job, checkpoints, advance)
        .then(resolve, reject)
        .then(() => this.offer(here));
    this.offer(here);
  }

  run<Given extends Job>(job: Given): Promise<Results[Given["kind"]]> {
    return new Promise((resolve, reject) => {
      this.orders.push({ job, resolve: resolve as Order["resolve"], reject });
      const reader = this.idle.pop();
      if (reader) this.offer(reader);
    });
  }

  /** It gets no order until it is ready, so one that is slow to start, or can't, holds nothing up. */
  addWorker(): void {
    const openings = this.checkpoints.map(({ opening }) => opening);
    const worker = startWorker(new URL("./reader-thread.js", import.meta.url), openings);
    let current: Order | undefined;
    const there: Reader = (order) => {
      current = order;
      worker.postMessage(order.job);
    };
    worker.on("message", (report: Report) => {
      if ("advanced" in report) return this.advance(report.advanced);
      if ("result" in report) current?.resolve(report.result);
      if ("refusal" in report)
        current?.reject(new (report.isFileLost ? LostFile : Refusal)(report.refusal));
      this.offer(there);
    });
    worker.on("error", (error) => {
      this.idle = this.idle.filter((reader) => reader !== there);
      current?.reject(error);
    });
    this.workers.push(worker);
  }

  async stop(): Promise<void> {
    this.taken = this.orders.length;
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  private offer(reader: Reader): void {
    if (this.taken < this.orders.length) reader(this.orders[this.taken++] as Order);
    else this.idle.push(reader);
  }
}

/** `tensors` are those of the first checkpoint that will be read. It shows their progress. */
export function withReaders<T>(
  checkpoints: readonly Checkpoint[],
  { tensors, threads }: { tensors: readonly Listed[]; threads: number },
  work: (readers: Readers) => Promise<T>,
): Promise<T> {
  const total = totalOf(tensors);
  // From a server, each thread would fetch the headers again.
  const areOnDisk = checkpoints.every(({ file }) => file.paths);
  const useful = areOnDisk ? Math.min(tensors.length, total / ELEMENTS_FOR_A_THREAD) : 1;
  return withProgress(total, async (advance) => {
    const readers = new Readers(checkpoints, advance);
    try {
      for (let count = 2; count <= Math.min(threads, useful); count++) readers.addWorker();
      return await work(readers);
    } finally {
      await readers.stop();
    }
  });
}
