// Writes beside the target and then renames, so that the target is either whole or as it was.

import { randomUUID } from "node:crypto";
import {
  createWriteStream,
  fchmodSync,
  fchownSync,
  lstatSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { Refusal } from "./refusal.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export function requireWritable(target: string, mayReplace: boolean): void {
  const ifThere = { throwIfNoEntry: false };
  if (target.endsWith(path.sep) || statSync(target, ifThere)?.isFile() === false)
    throw new Refusal(`${target} is not a plain file. Name the file to write.`);
  if (!mayReplace && lstatSync(target, ifThere))
    throw new Refusal(`${target} exists. To replace it, add --force.`);
}

function inherit(fd: number, { uid, gid, mode }: Stats): void {
  try {
    // The umask has taken bits from the mode that it was opened with.
    fchmodSync(fd, mode);
    fchownSync(fd, uid, gid);
  } catch {
    // Only root may give a file away, and some file systems have no modes.
  }
}

export async function writeSafely(
  target: string,
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  mayReplace: boolean,
): Promise<void> {
  const draft = path.join(path.dirname(target), `.tensorspec-${randomUUID()}.tmp`);
  const discard = () => rmSync(draft, { force: true });
  const stop = (signal: NodeJS.Signals) => {
    discard();
    // With the listener gone, this ends the process as the shell expects.
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, stop);
  try {
    const old = statSync(target, { throwIfNoEntry: false });
    const fd = openSync(draft, "wx", old?.mode);
    if (old) inherit(fd, old);
    await pipeline(bytes, createWriteStream(draft, { fd, flush: true }));
    requireWritable(target, mayReplace);
    renameSync(draft, target);
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    discard();
  }
}
