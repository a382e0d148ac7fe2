// A zip archive's member, read at any place.

import { OpenSource, type Ranges } from "../source/source.js";
import type { Member } from "../zip/directory.js";
import {
  dataStartIn,
  firstReadLength,
  isCompressed,
  MemberReader,
  requireReadable,
} from "../zip/member.js";
import { joined } from "./joined.js";

/** Inflating only goes forwards, so going back starts it again. */
function inflating(archive: OpenSource, member: Member): Ranges {
  let reader = new MemberReader(archive, member);
  let latest = 0;
  return {
    gives: "new",
    size: member.size,
    read(offset, length, signal) {
      if (offset < latest) reader = new MemberReader(archive, member);
      latest = offset;
      return reader.read(offset, length, signal);
    },
  };
}

/** Its CRC is not checked, since PyTorch doesn't always write one. */
export function openMember(archive: OpenSource, member: Member): OpenSource {
  requireReadable(member);
  if (isCompressed(member)) return new OpenSource(inflating(archive, member));
  const locate = async (signal?: AbortSignal): Promise<[OpenSource, number]> => {
    const header = await archive.until(signal).read(member.offset, firstReadLength(member));
    return [archive, member.offset + dataStartIn(header, member)];
  };
  return joined([{ length: member.size, locate }]);
}
