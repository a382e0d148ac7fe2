// Files on disk.

import { allocating } from "../../base/bytes.js";
import { builtIn, failureAt, pathAt, type Stats } from "../../base/node.js";
import { changedMeanwhile, unreadable } from "../invalid.js";
import type { Place } from "./place.js";
import { type Fill, ReadAhead } from "./read-ahead.js";
import { OpenSource, type Ranges } from "./source.js";

const DEEPEST_FOLDER = 2;

async function reportingFailure<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw failureAt(path, cause);
  }
}

function readSome(fd: number, bytes: Uint8Array, position: number): Promise<number> {
  return new Promise((resolve, reject) =>
    builtIn("fs").read(fd, bytes, { position }, (error, count) =>
      error ? reject(error) : resolve(count),
    ),
  );
}

/**
 * The file is opened for each read, so there is nothing to close. Opening is synchronous, or the read
 * could not start until JavaScript was idle again.
 */
async function fillFrom(
  path: string,
  opened: Stats,
  bytes: Uint8Array,
  offset: number,
): Promise<void> {
  const files = builtIn("fs");
  const fd = files.openSync(path, "r");
  try {
    for (let done = 0; done < bytes.length; ) {
      const count = await readSome(fd, bytes.subarray(done), offset + done);
      if (count === 0) throw changedMeanwhile(path);
      done += count;
    }
    const { size, mtimeMs, ino } = files.fstatSync(fd);
    if (size !== opened.size || mtimeMs !== opened.mtimeMs || ino !== opened.ino)
      throw changedMeanwhile(path);
  } finally {
    files.closeSync(fd);
  }
}

export async function openFile(path: string): Promise<OpenSource> {
  const stats = await reportingFailure(path, () => builtIn("fs/promises").stat(path));
  if (!stats.isFile()) throw unreadable(`${path} is not a regular file.`);
  const fill: Fill = (bytes, offset) =>
    reportingFailure(path, () => fillFrom(path, stats, bytes, offset));
  const ranges: Ranges = {
    gives: "new",
    size: stats.size,
    async read(offset, length) {
      const bytes = allocating(length, () => new Uint8Array(length));
      await fill(bytes, offset);
      return bytes;
    },
    through: (end, mayReuse) => (mayReuse ? new ReadAhead(fill, stats.size, end) : ranges),
  };
  return new OpenSource(ranges);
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
