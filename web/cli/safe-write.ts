// Writes beside the target and then renames, so that the target is either whole or as it was.

import { randomUUID } from "node:crypto";
import {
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
import { OutputFile } from "./output-file.js";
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

/** Each is done with before the next is asked for. */
type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

async function fill(file: OutputFile, pieces: Pieces): Promise<void> {
  try {
    for await (const piece of pieces) await file.append(piece);
    await file.finish();
  } finally {
    await file.close();
  }
}

export async function writeSafely(
  target: string,
  bytes: Pieces,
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
    await fill(new OutputFile(fd), bytes);
    requireWritable(target, mayReplace);
    renameSync(draft, target);
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    discard();
  }
}
