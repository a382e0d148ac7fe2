// Reads a member of a zip archive from start to end. We wrap its data as a gzip file, whether it is
// stored or deflated, so that the platform's inflater checks the CRC.

import { show } from "../../base/arguments.js";
import { allocating, viewOf } from "../../base/bytes.js";
import { invalidFile } from "../invalid.js";
import type { OpenSource, Ranges } from "../source/source.js";
import type { Member } from "./directory.js";

const [STORED, DEFLATED] = [0, 8];
const LOCAL_SIGNATURE = 0x04034b50;
const LOCAL_HEADER_BYTES = 30;
const GZIP_HEADER = [0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0xff];
// The most that deflate can compress anything.
const BEST_RATIO = 1032;
// Listing the members needs only the start of each.
const [FIRST_READ_BYTES, READ_BYTES] = [2 ** 10, 2 ** 22];
// The most that one of deflate's stored blocks holds. It also bounds what one piece inflates to.
const PIECE_BYTES = 0xffff;

const faultOf = ({ name }: Member, problem: string, cause?: unknown) =>
  invalidFile(`The member ${show(name)} ${problem}.`, undefined, cause);

export const isCompressed = ({ method }: Member): boolean => method !== STORED;

export function requireReadable(member: Member): void {
  const { isEncrypted, method, size, packedSize, offset, limit } = member;
  if (isEncrypted) throw faultOf(member, "is encrypted");
  if (method !== STORED && method !== DEFLATED)
    throw faultOf(member, `is compressed by method ${method}, not by deflate`);
  if (offset + LOCAL_HEADER_BYTES + packedSize > limit)
    throw faultOf(member, "overlaps what follows it");
  if (method === STORED ? size !== packedSize : size > packedSize * BEST_RATIO)
    throw faultOf(member, `claims ${size} bytes, which its ${packedSize} cannot hold`);
}

function littleEndian(width: 2 | 4, ...numbers: number[]): number[] {
  return numbers.flatMap((number) =>
    Array.from({ length: width }, (_, i) => (number >>> (8 * i)) & 0xff),
  );
}

export const firstReadLength = ({ offset, limit }: Member): number =>
  Math.min(FIRST_READ_BYTES, limit - offset);

/** Where the data starts, counted from the member's first bytes. */
export function dataStartIn(first: Uint8Array, member: Member): number {
  const header = viewOf(first);
  if (header.getUint32(0, true) !== LOCAL_SIGNATURE)
    throw faultOf(member, "is not where the directory says");
  const start = LOCAL_HEADER_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  if (member.offset + start + member.packedSize > member.limit)
    throw faultOf(member, "overlaps what follows it");
  return start;
}

/** What the member starts with, as far as its first bytes show. That may be nothing, and is unchecked. */
export async function previewOf(first: Uint8Array, member: Member): Promise<Uint8Array> {
  const start = dataStartIn(first, member);
  const packed = first.subarray(start, start + member.packedSize);
  if (member.method === STORED) return packed;
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const output = reader.read().catch(() => undefined);
  for (const step of [writer.write(Uint8Array.of(...GZIP_HEADER, ...packed)), writer.close()])
    step.catch(() => {});
  return (await output)?.value ?? new Uint8Array(0);
}

async function* packedPieces(
  archive: () => OpenSource,
  member: Member,
): AsyncGenerator<Uint8Array> {
  const { offset, packedSize } = member;
  const first = await archive().read(offset, firstReadLength(member));
  const start = dataStartIn(first, member);
  const end = offset + start + packedSize;
  const known = first.subarray(start, start + packedSize);
  if (known.length > 0) yield known;
  for (let at = offset + start + known.length; at < end; at += READ_BYTES) {
    const bytes = await archive().read(at, Math.min(READ_BYTES, end - at));
    for (let i = 0; i < bytes.length; i += PIECE_BYTES) yield bytes.subarray(i, i + PIECE_BYTES);
  }
}

async function* asGzip(
  pieces: AsyncIterable<Uint8Array>,
  member: Member,
): AsyncGenerator<Uint8Array> {
  const blockHeader = (length: number, isLast: boolean) =>
    Uint8Array.of(Number(isLast), ...littleEndian(2, length, ~length));
  yield Uint8Array.from(GZIP_HEADER);
  for await (const piece of pieces) {
    if (member.method === STORED) yield blockHeader(piece.length, false);
    yield piece;
  }
  if (member.method === STORED) yield blockHeader(0, true);
  yield Uint8Array.from(littleEndian(4, member.crc, member.size));
}

/** The inflater is fed only while it has nothing to give, so that it never runs far ahead. */
async function* inflated(
  gzip: AsyncGenerator<Uint8Array>,
  member: Member,
): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const feed = async () => {
    const { done, value } = await gzip.next();
    // A fault in the data also reaches the reader, which reports it.
    await (done ? writer.close() : writer.write(value as Uint8Array<ArrayBuffer>)).catch(() => {});
    if (done) await new Promise(() => {});
  };
  const damaged = (cause: unknown) => {
    throw faultOf(member, "is damaged: it does not inflate, or its CRC is wrong", cause);
  };
  let feeding: Promise<void> | undefined;
  let output: Promise<ReadableStreamReadResult<Uint8Array>> | undefined;
  for (;;) {
    output ??= reader.read().catch(damaged);
    feeding ??= feed();
    const result = await Promise.race([output, feeding]);
    if (!result) feeding = undefined;
    else if (result.done) return;
    else {
      output = undefined;
      yield result.value;
    }
  }
}

/** A read may not start before the last one did. */
export class MemberReader implements Ranges {
  readonly gives = "new";
  readonly size: number;
  private readonly pieces: AsyncGenerator<Uint8Array>;
  private signal: AbortSignal | undefined = undefined;
  /** The latest pieces, up to `end`. */
  private kept: { start: number; bytes: Uint8Array }[] = [];
  private end = 0;

  constructor(
    private archive: OpenSource,
    private readonly member: Member,
  ) {
    requireReadable(member);
    this.size = member.size;
    const packed = packedPieces(() => this.archive.until(this.signal), member);
    this.pieces = inflated(asGzip(packed, member), member);
  }

  /** Its CRC is checked, so the member is always read to its end. */
  through(): Ranges {
    this.archive = this.archive.through(this.member.limit);
    return this;
  }

  close(): void {
    this.archive.close();
  }

  /** Says whether there was another piece. It is kept if it passes `from`. */
  private async advance(from: number): Promise<boolean> {
    const { done, value: bytes } = await this.pieces.next();
    if (done) return false;
    if (this.end + bytes.length > from) this.kept.push({ start: this.end, bytes });
    this.end += bytes.length;
    if (this.end <= this.size) return true;
    throw faultOf(this.member, `inflates past its stated size of ${this.size} bytes`);
  }

  async read(offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array> {
    this.signal = signal;
    this.kept = this.kept.filter(({ start, bytes }) => start + bytes.length > offset);
    while (this.end < offset + length) {
      if (!(await this.advance(offset)))
        throw faultOf(this.member, "is shorter than its stated size");
    }
    const result = allocating(length, () => new Uint8Array(length));
    for (const { start, bytes } of this.kept.filter(({ start }) => start < offset + length))
      result.set(
        bytes.subarray(Math.max(offset - start, 0), offset + length - start),
        Math.max(start - offset, 0),
      );
    return result;
  }

  async finish(signal?: AbortSignal): Promise<void> {
    this.signal = signal;
    while (await this.advance(Infinity));
  }
}
