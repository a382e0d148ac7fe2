import { isObject, kindOf, readCount, wrongArgument } from "../base/arguments.js";
import { bytesOf, regionOf } from "../base/bytes.js";
import { TensorSpecError } from "../base/error.js";

/** A file that is read in pieces, such as a Node file handle or a URL that serves ranges. */
export interface RangeSource {
  size: number;
  /** Gives exactly `length` bytes. They are used before the next read of the same tensor starts. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

/** Where a file's bytes come from. */
export type Source = Uint8Array | ArrayBuffer | Blob | RangeSource;

export function invalidFile(problem: string, help?: string, cause?: unknown): TensorSpecError {
  return new TensorSpecError(
    "invalid-file",
    problem,
    help,
    cause === undefined ? undefined : { cause },
  );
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

/** Any source, once its reads are checked. */
export interface OpenSource extends RangeSource {
  /** Whose memory `read` gives: the source's own bytes, a new buffer, or who knows. */
  gives: "view" | "new" | "unknown";
}

function toRanges(
  source: unknown,
): Omit<OpenSource, "read"> & { read(offset: number, length: number): unknown } {
  const region = regionOf(source, "The source");
  if (region)
    return {
      gives: "view",
      size: region.byteLength,
      read: (offset, length) => bytesOf(region, offset, length),
    };
  if (/^(Blob|File)$/.test(kindOf(source))) {
    const blob = source as Blob;
    return {
      gives: "new",
      size: blob.size,
      read: (offset, length) => blobBytes(blob.slice(offset, offset + length)),
    };
  }
  if (isObject(source) && typeof source.read === "function") {
    const ranges = source as unknown as RangeSource;
    return {
      gives: "unknown",
      size: readCount(ranges.size, "The source's size"),
      read: (offset, length) => ranges.read(offset, length),
    };
  }
  const help =
    typeof source === "string" ? "A path or a URL must be opened or fetched first." : undefined;
  throw wrongArgument("The source", "bytes, a Blob, or an object with size and read", source, help);
}

export function openSource(source: unknown): OpenSource {
  const { size, gives, read } = toRanges(source);
  return {
    size,
    gives,
    async read(offset, length) {
      const what = `${length} bytes at offset ${offset}`;
      let given: unknown;
      try {
        given = await read(offset, length);
      } catch (cause) {
        throw invalidFile(
          `Reading ${what} failed: ${isObject(cause) ? cause.message : String(cause)}`,
          undefined,
          cause,
        );
      }
      const region = regionOf(given, "What read gave");
      if (!region) throw wrongArgument("What read gives", "a Uint8Array", given);
      if (region.byteLength === length) return bytesOf(region);
      const isShort = region.byteLength < length;
      const help = isShort
        ? "The file may be truncated, or may have changed."
        : "Does the server ignore Range headers?";
      throw invalidFile(
        `A ${isShort ? "short" : "long"} read: asking for ${what} gave ${region.byteLength}.`,
        help,
      );
    },
  };
}

/** For a file whose header calls for `expected` bytes in all. */
export function requireSize(size: number, expected: number): void {
  if (size === expected) return;
  const sizes = `its header calls for ${expected} bytes, but it has ${size}`;
  if ((expected - size) % 2 ** 32 === 0) {
    const help =
      "Node's fs.openAsBlob reports the wrong size past 4 GiB; use a file handle, as { size, read }.";
    throw invalidFile(`The file's size is off by a multiple of 2^32: ${sizes}.`, help);
  }
  if (size < expected)
    throw invalidFile(
      `The file is truncated: ${sizes}, so the data runs past the end.`,
      "Download it again.",
    );
  throw invalidFile(`The file has trailing bytes: ${sizes}.`);
}
