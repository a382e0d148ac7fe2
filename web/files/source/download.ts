// Reads that follow one another, through one request for the whole range.

import { allocating } from "../../base/bytes.js";
import type { Reply } from "./connection.js";
import { type RemoteFile, rangeOf } from "./remote-file.js";

// A request that has brought this much before it ends was no failure. Some servers cap their ranges.
const LEAST_PROGRESS = 2 ** 12;
// A caller may walk away from its chunks, and an open connection would keep the process alive.
const IDLE_MS = 5000;

export class Download {
  private reply: Reply | undefined = undefined;
  /** Where the reply's body starts, and where its next unused byte lies. */
  private start = 0;
  private position = 0;
  private unused: Uint8Array = new Uint8Array(0);
  private idleTimer: ReturnType<typeof setTimeout> | undefined = undefined;

  constructor(
    private readonly file: RemoteFile,
    private readonly end: number,
  ) {}

  /** One at a time, and all with the same signal. A read from elsewhere costs another request. */
  async read(offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array> {
    clearTimeout(this.idleTimer);
    if (offset !== this.position) this.close();
    this.position = offset;
    const bytes = allocating(length, () => new Uint8Array(length));
    while (this.position < offset + length)
      await this.file.retrying(signal, () => this.resume(bytes, offset, signal));
    if (this.position >= this.end) this.close();
    else this.idleTimer = setTimeout(() => this.close(), IDLE_MS);
    return bytes;
  }

  close(): void {
    clearTimeout(this.idleTimer);
    this.reply?.close();
    this.reply = undefined;
    this.unused = new Uint8Array(0);
  }

  /** Goes on filling `bytes` from where it stopped, for as long as one connection lasts. */
  private async resume(bytes: Uint8Array, offset: number, signal?: AbortSignal): Promise<void> {
    const end = offset + bytes.length;
    try {
      const reply = this.reply ?? (await this.connect(Math.max(this.end, end), signal));
      while (this.position < end) {
        const piece = this.unused.length > 0 ? this.unused : await reply.next();
        if (!piece) throw new Error("the answer ends too soon.");
        const taken = piece.subarray(0, end - this.position);
        bytes.set(taken, this.position - offset);
        this.position += taken.length;
        this.unused = piece.subarray(taken.length);
      }
    } catch (failure) {
      this.close();
      if (signal?.aborted || this.position - this.start < LEAST_PROGRESS) throw failure;
    }
  }

  private async connect(end: number, signal?: AbortSignal): Promise<Reply> {
    this.start = this.position;
    this.reply = await this.file.request(rangeOf(this.position, end), signal);
    this.file.requireRange(this.reply, this.position);
    return this.reply;
  }
}
