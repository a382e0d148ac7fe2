// Encodes tensors as blocks on worker threads, a little ahead of where the file is being written.

import { Readable } from "node:stream";
import type { Checkpoint } from "../checkpoint.js";
import { reasonOf } from "../refusal.js";
import type { Encoded, Order } from "../shared/convert/blocks.js";
import { Obstacle } from "../shared/convert/obstacle.js";
import type { Advance } from "../shared/read.js";
import { startWorker } from "../threads.js";
import type { Answer, Job } from "./encoder-thread.js";

/** It answers in the order in which it is asked. */
class Thread {
  readonly waiting: ((answer: Answer) => void)[] = [];
  private readonly worker = startWorker(new URL("./encoder-thread.js", import.meta.url));

  constructor() {
    this.worker.on("message", (answer: Answer) => this.waiting.shift()?.(answer));
    this.worker.on("error", (error) => {
      for (const resolve of this.waiting.splice(0)) resolve({ refusal: reasonOf(error) });
    });
  }

  ask(job: Job): Promise<Answer> {
    const { buffer, byteLength } = job.chunk.data;
    this.worker.postMessage(job, buffer.byteLength === byteLength ? [buffer as ArrayBuffer] : []);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  stop(): Promise<unknown> {
    return this.worker.terminate();
  }
}

/** One chunk that is being encoded, or with no answer, the end of a tensor. */
interface Turn {
  readonly answer?: Promise<Answer>;
}

export class Encoders {
  private readonly threads: Thread[] = [];
  private turns: AsyncIterator<Turn, undefined> | undefined;

  constructor(
    private readonly checkpoint: Checkpoint,
    private readonly orders: readonly Order[],
    private readonly settings: { threads: number; advance: Advance },
  ) {}

  /** Call it for each of the orders in turn. */
  async *encode({ tensor }: Order): AsyncGenerator<Encoded> {
    this.turns ??= Readable.from(this.askAll(), { highWaterMark: this.settings.threads + 1 })[
      Symbol.asyncIterator
    ]() as AsyncIterator<Turn, undefined>;
    for (;;) {
      const answer = await (await this.turns.next()).value?.answer;
      if (!answer) return;
      if ("refusal" in answer) throw new Obstacle(tensor, "unencodable", answer.refusal);
      yield answer;
    }
  }

  async stop(): Promise<void> {
    await Promise.all([this.turns?.return?.(), ...this.threads.map((thread) => thread.stop())]);
  }

  private async *askAll(): AsyncGenerator<Turn> {
    for (const { tensor, format } of this.orders) {
      for await (const chunk of this.checkpoint.chunks(tensor, this.settings.advance))
        yield { answer: this.leastBusy().ask({ chunk, format }) };
      yield {};
    }
  }

  private leastBusy(): Thread {
    const { threads } = this;
    const isAnyFree = threads.some(({ waiting }) => waiting.length === 0);
    if (!isAnyFree && threads.length < this.settings.threads) threads.push(new Thread());
    return threads.reduce((a, b) => (b.waiting.length < a.waiting.length ? b : a));
  }
}
