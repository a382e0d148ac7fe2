import { unlessAborted } from "../../base/abort.js";

const ignore = (): void => {};

/** Lets one read of a source run at a time, since the source may fill the same buffer for each. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();
  private readonly buffers = new WeakSet<ArrayBufferLike>();
  private reusesMemory = false;

  /** Runs `read` and then `use`, with no other read in between. */
  take<T>(
    read: () => Promise<Uint8Array>,
    use: (bytes: Uint8Array) => T,
    signal?: AbortSignal,
  ): Promise<T> {
    const result = this.last.then(() => {
      if (signal?.aborted) throw signal.reason;
      const turn = read().then((bytes) => use(this.noting(bytes)));
      turn.catch(ignore);
      // An abandoned read may never end. It is waited for only if it could spoil the next one's bytes.
      return this.reusesMemory ? turn : unlessAborted(signal, () => turn);
    });
    this.last = result.then(ignore, ignore);
    return result;
  }

  private noting(bytes: Uint8Array): Uint8Array {
    this.reusesMemory ||= this.buffers.has(bytes.buffer);
    this.buffers.add(bytes.buffer);
    return bytes;
  }
}

const turnsBySource = /* @__PURE__ */ new WeakMap<object, Turns>();

/** The same for every file that is opened from the source. */
export function turnsOf(source: object): Turns {
  const turns = turnsBySource.get(source) ?? new Turns();
  turnsBySource.set(source, turns);
  return turns;
}
