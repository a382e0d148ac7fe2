// Files on disk.

import { allocating } from "../../base/bytes.js";
import { builtIn, failureAt, pathAt, type Stats } from "../../base/node.js";
import { changedMeanwhile, unreadable } from "../invalid.js";
import type { Place } from "./place.js";
import { OpenSource } from "./source.js";

const DEEPEST_FOLDER = 2;

async function reportingFailure<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw failureAt(path, cause);
  }
}

/** The file is opened for each read, so there is nothing to close. */
async function readAt(
  path: string,
  opened: Stats,
  offset: number,
  length: number,
): Promise<Uint8Array> {
  const bytes = allocating(length, () => new Uint8Array(length));
  const handle = await builtIn("fs/promises").open(path);
  try {
    for (let done = 0; done < length; ) {
      const { bytesRead } = await handle.read(bytes, done, length - done, offset + done);
      if (bytesRead === 0) throw changedMeanwhile(path);
      done += bytesRead;
    }
    const { size, mtimeMs, ino } = await handle.stat();
    if (size === opened.size && mtimeMs === opened.mtimeMs && ino === opened.ino) return bytes;
    throw changedMeanwhile(path);
  } finally {
    await handle.close();
  }
}

export async function openFile(path: string): Promise<OpenSource> {
  const stats = await reportingFailure(path, () => builtIn("fs/promises").stat(path));
  if (!stats.isFile()) throw unreadable(`${path} is not a regular file.`);
  return new OpenSource({
    gives: "new",
    size: stats.size,
    read: (offset, length) => reportingFailure(path, () => readAt(path, stats, offset, length)),
  });
}

/** With the files of the folders inside it, since a model may keep some of its weights there. */
async function namesIn(folder: string, depth: number): Promise<string[]> {
  const names: string[][] = [];
  for (const each of await builtIn("fs/promises").readdir(folder, { withFileTypes: true })) {
    if (!each.isDirectory()) names.push([each.name]);
    else if (depth > 0 && !each.name.startsWith(".")) {
      // A folder that is not ours to read, such as lost+found, is no part of the model.
      const inside = await namesIn(`${folder}/${each.name}`, depth - 1).catch(() => []);
      names.push(inside.map((name) => `${each.name}/${name}`));
    }
  }
  return names.flat();
}

export function placeOnDisk(location: string): Promise<Place> {
  const { resolve, dirname, basename } = builtIn("path");
  const files = builtIn("fs/promises");
  return reportingFailure(location, async () => {
    const path = pathAt(location);
    const isFolder = (await files.stat(path)).isDirectory();
    const pathOf = (name: string) => resolve(isFolder ? path : dirname(path), name);
    return {
      names: isFolder ? await namesIn(path, DEEPEST_FOLDER) : [basename(path)],
      isFolder,
      pathOf,
      open: (name) => openFile(pathOf(name)),
    };
  });
}
