// Listing an archive reads the start of every member. On a server, each read costs a request.

import { mapFewAtOnce } from "../../base/few-at-once.js";
import { OpenSource } from "../source/source.js";
import type { Member } from "../zip/directory.js";
import { firstReadLength, MemberReader, previewOf } from "../zip/member.js";

// Skipping fewer bytes than this is not worth another request.
const WIDEST_GAP = 2 ** 17;
const LONGEST_READ = 2 ** 22;

interface Run {
  readonly start: number;
  end: number;
  readonly members: Member[];
}

function runsOf(members: readonly Member[]): Run[] {
  const runs: Run[] = [];
  for (const member of [...members].sort((a, b) => a.offset - b.offset)) {
    // A member that the directory puts out of bounds has nothing to read.
    const start = Math.min(member.offset, member.limit);
    const end = member.offset + firstReadLength(member);
    const last = runs.at(-1);
    if (last && start - last.end <= WIDEST_GAP && end - last.start <= LONGEST_READ) {
      last.members.push(member);
      last.end = Math.max(last.end, end);
    } else runs.push({ start, end, members: [member] });
  }
  return runs;
}

async function withPreview(
  archive: OpenSource,
  member: Member,
  first: Uint8Array,
): Promise<OpenSource> {
  const whole = new MemberReader(archive, member);
  const preview = await previewOf(first, member);
  return new OpenSource({
    gives: "view",
    size: whole.size,
    read: (offset, length) =>
      offset + length <= preview.length
        ? preview.subarray(offset, offset + length)
        : whole.read(offset, length),
  });
}

/** `describe` gets a way to open the member, in which reading a short header costs nothing more. */
export async function describeMembers<T>(
  archive: OpenSource,
  members: readonly Member[],
  describe: (member: Member, open: () => Promise<OpenSource>) => Promise<T>,
): Promise<T[]> {
  const described = new Map<Member, T>();
  await mapFewAtOnce(runsOf(members), async ({ start, end, members: neighbours }) => {
    const bytes = start === end ? new Uint8Array(0) : await archive.read(start, end - start);
    for (const member of neighbours) {
      const first = bytes.subarray(member.offset - start).subarray(0, firstReadLength(member));
      described.set(member, await describe(member, () => withPreview(archive, member, first)));
    }
  });
  return members.map((member) => described.get(member) as T);
}
