import { isObject, kindOf, readBoolean, readCount, wrongArgument } from "../base/arguments.js";
import { allocating, bytesOf, regionOf } from "../base/bytes.js";
import { letEventsRun, readSignal, unlessAborted } from "./abort.js";
import { invalidFile } from "./invalid.js";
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
export type Source = Uint8Array | ArrayBuffer | Blob | RangeSource;

interface Ranges {
  readonly size: number;
  /** A read gives a view of the caller's bytes, a new buffer, or memory that the caller's code owns. */
  readonly gives: "view" | "new" | "loan";
  readonly turns?: Turns;
  read(offset: number, length: number): unknown;
}

function blobBytes(blob: Blob): Promise<ArrayBuffer> {
  if (blob.arrayBuffer) return blob.arrayBuffer();
  // Jest's jsdom has only the older interface.
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as ArrayBuffer);
    reader.onerror = () => reject(reader.error);
    reader.readAsArrayBuffer(blob);
  });
}

function toRanges(source: unknown): Ranges {
  const region = regionOf(source, "The source");
  if (region) {
    const read = (offset: number, length: number) => bytesOf(region, offset, length);
    return { gives: "view", size: region.byteLength, read };
  }
  if (/^(Blob|File)$/.test(kindOf(source))) {
    const blob = source as Blob;
    const read = (offset: number, length: number) => blobBytes(blob.slice(offset, offset + length));
    return { gives: "new", size: blob.size, read };
  }
  if (isObject(source) && typeof source.read === "function") {
    const ranges = source as unknown as RangeSource;
    return {
      gives: "loan",
      size: readCount(ranges.size, "The source's size"),
      turns: readBoolean(ranges.concurrent, "concurrent", false) ? undefined : turnsOf(ranges),
      read: (offset, length) => ranges.read(offset, length),
    };
  }
  const help =
    typeof source === "string" ? "A path or a URL must be opened or fetched first." : undefined;
  throw wrongArgument("The source", "bytes, a Blob, or an object with size and read", source, help);
}

async function readExactly(ranges: Ranges, offset: number, length: number): Promise<Uint8Array> {
  const what = `${length} bytes at offset ${offset}`;
  let given: unknown;
  try {
    given = await ranges.read(offset, length);
  } catch (cause) {
    const reason = isObject(cause) ? cause.message : String(cause);
    throw invalidFile(`Reading ${what} failed: ${reason}`, undefined, cause);
  }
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

  private constructor(
    private readonly ranges: Ranges,
    private readonly signal?: AbortSignal,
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

  /** The bytes last only until `use` returns. */
  async borrow<T>(offset: number, length: number, use: (bytes: Uint8Array) => T): Promise<T> {
    const { ranges, signal } = this;
    const read = () => readExactly(ranges, offset, length);
    if (signal) await letEventsRun();
    return unlessAborted(signal, () => ranges.turns?.take(read, use, signal) ?? read().then(use));
  }

  /** Bytes that the caller may keep and change. */
  read(offset: number, length: number): Promise<Uint8Array> {
    return this.borrow(offset, length, (bytes) =>
      this.gives === "new" ? bytes : allocating(length, () => new Uint8Array(bytes)),
    );
  }
}
