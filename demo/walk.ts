// Lists a folder on the visitor's disk, by either of the browsers' two ways into one.

import { isToolsFolder, marksEnvironment } from "./paths.js";

/** Getting a File is slow, so only those that are wanted should be asked for. */
export type GetFile = () => Promise<File>;
export type Found = [path: string, get: GetFile];
export type Progress = (count: number) => void;

type Item = { name: string; get: GetFile } | Folder;
interface Folder {
  readonly name: string;
  items(): AsyncIterable<Item>;
}

const REPORT_EVERY = 500;

/** What a drop gives. */
export function folderOfEntry(folder: FileSystemDirectoryEntry): Folder {
  const itemOf = (entry: FileSystemEntry): Item => {
    if (entry.isDirectory) return folderOfEntry(entry as FileSystemDirectoryEntry);
    const get = () => new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return { name: entry.name, get };
  };
  return {
    name: folder.name,
    async *items() {
      const reader = folder.createReader();
      // Chromium gives a hundred entries at a time.
      for (;;) {
        const batch = await new Promise<FileSystemEntry[]>((...ends) =>
          reader.readEntries(...ends),
        );
        if (batch.length === 0) return;
        yield* batch.map(itemOf);
      }
    },
  };
}

export interface DirectoryHandle {
  readonly kind: "directory";
  readonly name: string;
  values(): AsyncIterable<DirectoryHandle | FileSystemFileHandle>;
}

/** What `showDirectoryPicker` gives. */
export function folderOfHandle(folder: DirectoryHandle): Folder {
  return {
    name: folder.name,
    async *items() {
      for await (const each of folder.values())
        yield each.kind === "file"
          ? { name: each.name, get: () => each.getFile() }
          : folderOfHandle(each);
    },
  };
}

/** Paths start with the folder's name. It never enters a folder such as .git or .venv. */
export async function walk(top: Folder, onProgress: Progress): Promise<Found[]> {
  const found: Found[] = [];
  const queue = [{ folder: top, path: top.name }];
  let seen = 0;
  for (const { folder, path } of queue) {
    const items: Item[] = [];
    for await (const item of folder.items()) {
      items.push(item);
      if (++seen % REPORT_EVERY === 0) onProgress(seen);
    }
    if (folder !== top && items.some(({ name }) => marksEnvironment(name))) continue;
    for (const item of items) {
      if ("get" in item) found.push([`${path}/${item.name}`, item.get]);
      else if (!isToolsFolder(item.name))
        queue.push({ folder: item, path: `${path}/${item.name}` });
    }
  }
  return found;
}
