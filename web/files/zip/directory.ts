// A zip archive ends with a directory of its members, and a record that says where that is.

import { u64, viewOf } from "../../base/bytes.js";
import { invalidFile, overLimit, severalEndToEnd, truncated } from "../invalid.js";
import { MAX_HEADER_BYTES } from "../limits.js";
import type { OpenSource } from "../source/source.js";

export interface Member {
  readonly name: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  readonly packedSize: number;
  /** Of its local header. */
  readonly offset: number;
  /** Where the next member starts, or the directory. */
  limit: number;
}

const SIGNATURE = { member: 0x02014b50, end: 0x06054b50, end64: 0x06064b50, locator: 0x07064b50 };
const BYTES = { member: 46, end: 22, end64: 56, locator: 20, longestComment: 0xffff };
const IS_IN_ZIP64 = 0xffffffff;

const damaged = () => invalidFile("The zip archive's directory is damaged.");

/** `end` is where the records that follow it start. */
async function findDirectory(
  source: OpenSource,
): Promise<Record<"offset" | "length" | "end", number>> {
  const start = Math.max(0, source.size - BYTES.locator - BYTES.end - BYTES.longestComment);
  const tail = viewOf(await source.read(start, source.size - start));
  let at = tail.byteLength - BYTES.end;
  while (at >= 0 && tail.getUint32(at, true) !== SIGNATURE.end) at--;
  if (at < 0) throw truncated("the zip archive");
  if (at < BYTES.locator || tail.getUint32(at - BYTES.locator, true) !== SIGNATURE.locator)
    return {
      length: tail.getUint32(at + 12, true),
      offset: tail.getUint32(at + 16, true),
      end: start + at,
    };
  const offset = u64(tail, at - BYTES.locator + 8);
  if (offset + BYTES.end64 > source.size) throw damaged();
  const record = viewOf(await source.read(offset, BYTES.end64));
  if (record.getUint32(0, true) !== SIGNATURE.end64) throw damaged();
  return {
    length: u64(record, 40),
    offset: u64(record, 48),
    end: start + at - BYTES.locator - BYTES.end64,
  };
}

/** ZIP64's extra field holds, in order, those numbers that 32 bits could not. */
function widened(numbers: number[], extra: DataView): number[] {
  let at = 0;
  while (at + 4 <= extra.byteLength && extra.getUint16(at, true) !== 1)
    at += 4 + extra.getUint16(at + 2, true);
  return numbers.map((number) => {
    if (number !== IS_IN_ZIP64) return number;
    at += 8;
    if (at + 4 > extra.byteLength) throw damaged();
    return u64(extra, at - 4);
  });
}

function* membersIn(bytes: Uint8Array): Generator<Member> {
  const view = viewOf(bytes);
  const decoder = new TextDecoder();
  for (let at = 0; at < bytes.length; ) {
    if (at + BYTES.member > bytes.length || view.getUint32(at, true) !== SIGNATURE.member)
      throw damaged();
    const u16 = (field: number) => view.getUint16(at + field, true);
    const u32 = (field: number) => view.getUint32(at + field, true);
    const nameEnd = at + BYTES.member + u16(28);
    const extra = viewOf(bytes.subarray(nameEnd, nameEnd + u16(30)));
    const [size = 0, packedSize = 0, offset = 0] = widened([u32(24), u32(20), u32(42)], extra);
    const name = decoder.decode(bytes.subarray(at + BYTES.member, nameEnd));
    yield {
      name,
      isEncrypted: (u16(8) & 1) !== 0,
      method: u16(10),
      crc: u32(16),
      size,
      packedSize,
      offset,
      limit: 0,
    };
    at = nameEnd + u16(30) + u16(32);
  }
}

export async function readDirectory(source: OpenSource): Promise<Member[]> {
  const { offset, length, end } = await findDirectory(source);
  if (offset + length > source.size) throw truncated("the zip archive's directory");
  if (length > MAX_HEADER_BYTES) throw overLimit("The zip archive's directory", "100 MB");
  const members = length === 0 ? [] : [...membersIn(await source.read(offset, length))];
  // The last archive's offsets count from its own start, and may by chance suit the first.
  if (members.length > 0 && offset + length < end) throw severalEndToEnd();
  let limit = offset;
  for (const member of [...members].sort((a, b) => b.offset - a.offset)) {
    member.limit = limit;
    limit = Math.min(limit, member.offset);
  }
  // Zipping a folder adds entries of its own, and macOS adds one for each file's attributes.
  return members.filter(({ name }) => !/\/$|^__MACOSX\//.test(name));
}
