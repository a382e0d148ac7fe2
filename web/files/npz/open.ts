// An npz file is a zip archive of npy files.

import { TensorSpecError } from "../../base/error.js";
import type { DTypeRecord } from "../../dtype/dtype.js";
import { isOpaque } from "../npy/descriptor.js";
import { npyEntry } from "../npy/entry.js";
import { type NpyHeader, readNpyHeader, storedAs } from "../npy/header.js";
import { OpenSource } from "../source/source.js";
import type { Contents, Entry } from "../tensor-file.js";
import type { Member } from "../zip/directory.js";
import { MemberReader } from "../zip/member.js";
import { describeMembers } from "./listing.js";

/** A member that can't be read is still listed, and the others stay readable. */
async function entryOf(
  archive: OpenSource,
  member: Member,
  openHeader: () => Promise<OpenSource>,
  stated?: DTypeRecord,
): Promise<Entry> {
  const name = member.name.replace(/\.npy$/, "");
  const open = () => new OpenSource(new MemberReader(archive, member));
  let header: NpyHeader | undefined;
  try {
    header = await readNpyHeader(await openHeader());
    const dtype = isOpaque(header.descr) ? stated : undefined;
    return npyEntry(name, header, storedAs(header, dtype, member.size), open);
  } catch (error) {
    if (!(error instanceof TensorSpecError) || error.code === "unreadable-source") throw error;
    const { descr = "", shape = [], end = 0 } = header ?? {};
    return { name, rawDType: descr, shape, byteLength: member.size - end, stored: error, open };
  }
}

export async function npzContents(
  archive: OpenSource,
  members: readonly Member[],
  stated?: DTypeRecord,
): Promise<Contents> {
  return {
    format: "npz",
    metadata: {},
    entries: await describeMembers(archive, members, (each, open) =>
      entryOf(archive, each, open, stated),
    ),
  };
}
