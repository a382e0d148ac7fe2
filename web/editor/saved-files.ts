// The three ways in which an editor's project may have saved files.

import { builtIn } from "../base/node.js";
import { DiskFolder } from "../project/folders/disk.js";
import type { Folder } from "../project/folders/folder.js";
import { MemoryFolder } from "../project/folders/memory.js";
import { RemoteFolder } from "./remote-folder.js";
import type { EditorFiles } from "./types.js";
import { WatchedFolder } from "./watched-folder.js";

export interface SavedFiles {
  /** For finding the scripts, which looks into every folder. */
  forSearch(): Promise<Folder>;
  /** For one check of them. */
  forCheck(): Folder;
  /** Undefined for the default. */
  sitePackages(paths: readonly string[]): Folder[] | undefined;
  close(): void;
}

// A name with no extension may be a folder's.
const MAY_HOLD_CODE = /\.(py|ipynb)$|^\.?[^.]*$/i;
const QUIET_MS = 2000;

function onDisk(root: string, onChange: () => void): SavedFiles {
  const isUrgent = (name?: string) => name === undefined || MAY_HOLD_CODE.test(name);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const searched = new WatchedFolder(root, (name) => isUrgent(name) && onChange());
  const checked = new WatchedFolder(root, (name) => {
    clearTimeout(timer);
    // It may be data that a script lacked, or one of many files that a running job writes.
    if (isUrgent(name)) onChange();
    else timer = setTimeout(onChange, QUIET_MS);
  });
  return {
    forSearch: async () => searched,
    forCheck: () => checked,
    sitePackages: (paths) =>
      paths.length > 0
        ? paths.map((path) => new DiskFolder(builtIn("path").resolve(root, path)))
        : undefined,
    close() {
      clearTimeout(timer);
      searched.close();
      checked.close();
    },
  };
}

function throughEditor(files: EditorFiles): SavedFiles {
  const folder = new RemoteFolder(files);
  return {
    async forSearch() {
      await folder.loadListing("");
      return folder.list("") ? folder : new MemoryFolder([]);
    },
    forCheck: () => folder.fork(),
    sitePackages: () => [],
    close() {},
  };
}

export const NO_FILES: SavedFiles = {
  forSearch: async () => new MemoryFolder([]),
  forCheck: () => new MemoryFolder([]),
  sitePackages: () => [],
  close() {},
};

/** An editor may hold files of a folder that has been removed, or has yet to be made. */
export function savedFilesAt(
  source: string | EditorFiles | undefined,
  onChange: () => void,
): SavedFiles {
  if (typeof source !== "string") return source ? throughEditor(source) : NO_FILES;
  return builtIn("fs").existsSync(source) ? onDisk(source, onChange) : NO_FILES;
}
