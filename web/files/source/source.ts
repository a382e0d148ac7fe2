import { letEventsRun, readSignal, unlessAborted } from "../../base/abort.js";
import { isObject, kindOf, readBoolean, readCount, wrongArgument } from "../../base/arguments.js";
import { blobBytes, isBlob } from "../../base/blob.js";
import { allocating, bytesOf, regionOf } from "../../base/bytes.js";
import { invalidFile, unreadable } from "../invalid.js";
import { type Turns, turnsOf } from "./turns.js";

/** A file that is read in pieces, such as a Node file handle or a URL that serves ranges. */
export interface RangeSource {
  size: number;
  /** Gives exactly `length` bytes. They are used before the next read starts, so one buffer can serve all. */
  read(offset: number, length: number): Promise<Uint8Array>;
  /** True if `read` gives new memory each time. Several reads may then run at once. */
  concurrent?: boolean;
}

/** Where a file's bytes come from. */
export type Source = Uint8Array | ArrayBuffer | Blob | Response | RangeSource;

export interface Ranges {
  readonly size: number;
  /**
   * A read gives a view of the caller's bytes, a new buffer, memory that the caller's code owns, or
   * memory of ours that lasts until the next read or `close`.
   */
  readonly gives: "view" | "new" | "loan" | "reused";
  readonly turns?: Turns;
  read(offset: number, length: number, signal?: AbortSignal): unknown;
  /** Checks what was read, where that can be done only at the end. */
  finish?(signal?: AbortSignal): Promise<void>;
  /** The same bytes, for a caller who will read on in order up to `end`, and then `close`. */
  through?(end: number, mayReuse: boolean): Ranges;
  close?(): void;
}

/** For a read that runs the caller's code, which may throw anything. */
function reportingFailure(read: Ranges["read"]): Ranges["read"] {
  return async (offset, length) => {
    try {
      return await read(offset, length);
    } catch (cause) {
      const reason = isObject(cause) ? cause.message : String(cause);
      const problem = `Reading ${length} bytes at offset ${offset} failed: ${reason}`;
      throw invalidFile(problem, undefined, cause);
    }
  };
}

/** A Response is read to its end. Any other source stays as it is. */
export async function downloaded(source: unknown): Promise<unknown> {
  if (kindOf(source) !== "Response") return source;
  const response = source as Response;
  if (!response.ok)
    throw unreadable(`The Response has the status ${response.status}.`, undefined, response.status);
  return response.blob().catch((cause) => {
    throw unreadable(`The Response cannot be read: ${cause.message}`, undefined, cause);
  });
}

function toRanges(source: unknown): Ranges {
  const region = regionOf(source, "The source");
  if (region) {
    const read = reportingFailure((offset, length) => bytesOf(region, offset, length));
    return { gives: "view", size: region.byteLength, read };
  }
  if (isBlob(source)) {
    const read = reportingFailure((start, length) =>
      blobBytes(source.slice(start, start + length)),
    );
    return { gives: "new", size: source.size, read };
  }
  if (isObject(source) && typeof source.read === "function") {
    const ranges = source as unknown as RangeSource;
    return {
      gives: "loan",
      size: readCount(ranges.size, "The source's size"),
      turns: readBoolean(ranges.concurrent, "concurrent", false) ? undefined : turnsOf(ranges),
      read: reportingFailure((offset, length) => ranges.read(offset, length)),
    };
  }
  const help = typeof source === "string" ? "For a path or a URL, use openTensors." : undefined;
  throw wrongArgument(
    "The source",
    "bytes, a Blob, a Response, or an object with size and read",
    source,
    help,
  );
}

function requireLength(given: unknown, offset: number, length: number): Uint8Array {
  const what = `${length} bytes at offset ${offset}`;
  const region = regionOf(given, "What read gave");
  if (!region) throw wrongArgument("What read gives", "a Uint8Array", given);
  if (region.byteLength === length) return bytesOf(region);
  const [kind, help] =
    region.byteLength < length
      ? ["short", "The file may be truncated, or may have changed."]
      : ["long", "Does the server ignore Range headers?"];
  throw invalidFile(`A ${kind} read: asking for ${what} gave ${region.byteLength}.`, help);
}

/** Any source, with its reads checked. */
export class OpenSource {
  readonly size: number;
  readonly gives: Ranges["gives"];

  constructor(
    private readonly ranges: Ranges,
    readonly signal?: AbortSignal,
  ) {
    this.size = ranges.size;
    this.gives = ranges.gives;
  }

  static of(source: unknown): OpenSource {
    return new OpenSource(toRanges(source));
  }

  /** The same source, whose reads stop when the signal aborts. */
  until(signal: unknown): OpenSource {
    return new OpenSource(this.ranges, readSignal(signal));
  }

  /**
   * The same source, for reads that go on in order up to `end`. On a server they share a request. With
   * `mayReuse`, a disk reads ahead, into memory that it uses again.
   */
  through(end: number, mayReuse = false): OpenSource {
    return new OpenSource(this.ranges.through?.(end, mayReuse) ?? this.ranges, this.signal);
  }

  /** Lets go of what `through` holds open. */
  close(): void {
    this.ranges.close?.();
  }

  /** The bytes last only until `use` returns. */
  async borrow<T>(offset: number, length: number, use: (bytes: Uint8Array) => T): Promise<T> {
    const { ranges, signal } = this;
    const read = async () =>
      requireLength(await ranges.read(offset, length, signal), offset, length);
    if (signal) await letEventsRun();
    return unlessAborted(signal, () => ranges.turns?.take(read, use, signal) ?? read().then(use));
  }

  /** Call it once a tensor has been read, before the last of its values are handed over. */
  async finish(): Promise<void> {
    await this.ranges.finish?.(this.signal);
  }

  /** Bytes that last until the next read. */
  peek(offset: number, length: number): Promise<Uint8Array> {
    return this.gives === "reused"
      ? this.borrow(offset, length, (bytes) => bytes)
      : this.read(offset, length);
  }

  /** Bytes that the caller may keep and change. */
  read(offset: number, length: number): Promise<Uint8Array> {
    return this.borrow(offset, length, (bytes) =>
      this.gives === "new" ? bytes : allocating(length, () => new Uint8Array(bytes)),
    );
  }
}
