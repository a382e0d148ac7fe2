// Writes a file while its next bytes are being made, and has the disk take it meanwhile.

import { close, fdatasync, fsync, write } from "node:fs";
import { promisify } from "node:util";

const BUFFER_BYTES = 2 ** 22;
// A buffer takes memory only as far as it is filled, so none waits to be full.
const SHORTEST_WRITE_BYTES = 2 ** 18;
const FLUSH_EVERY_BYTES = 2 ** 24;

export class OutputFile {
  /** One is filled while the other is written. */
  private filling = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  private spare = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  private filled = 0;
  private unflushed = 0;
  private writing: Promise<void> | undefined;
  private flushing: Promise<void> | undefined;
  /** The system reports a failure only once, and perhaps while nobody is waiting. */
  private failure: unknown;

  constructor(private readonly fd: number) {}

  /** The bytes may be changed once this has resolved. */
  async append(bytes: Uint8Array): Promise<void> {
    for (let done = 0; done < bytes.length; ) {
      const part = bytes.subarray(done, done + BUFFER_BYTES - this.filled);
      this.filling.set(part, this.filled);
      this.filled += part.length;
      done += part.length;
      if (this.filled >= SHORTEST_WRITE_BYTES) await this.send();
    }
  }

  /** Resolves once all of it is on the disk. */
  async finish(): Promise<void> {
    await this.send();
    await this.settle();
    if (this.failure) throw this.failure;
    await promisify(fsync)(this.fd);
  }

  async close(): Promise<void> {
    await this.settle();
    await promisify(close)(this.fd);
  }

  private async settle(): Promise<void> {
    await this.writing;
    await this.flushing;
  }

  private async send(): Promise<void> {
    await this.writing;
    if (this.failure) throw this.failure;
    this.writing = this.noting(this.write(this.filling.subarray(0, this.filled)));
    [this.filling, this.spare, this.filled] = [this.spare, this.filling, 0];
  }

  private async write(bytes: Uint8Array): Promise<void> {
    for (let done = 0; done < bytes.length; )
      done += (await promisify(write)(this.fd, bytes, done)).bytesWritten;
    this.unflushed += bytes.length;
    if (this.unflushed >= FLUSH_EVERY_BYTES) this.flushing ??= this.noting(this.flush());
  }

  /** Left alone, the system would start on the disk only when asked to at the end. */
  private async flush(): Promise<void> {
    this.unflushed = 0;
    await promisify(fdatasync)(this.fd);
    this.flushing = undefined;
  }

  private noting(work: Promise<void>): Promise<void> {
    return work.catch((error) => {
      this.failure ??= error;
    });
  }
}
