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
const BEARS_ON_SEARCH = /\.(py|ipynb)$|^\.?[^.]*$/i;
const BEARS_ON_CHECK = /^[^.]/;

function onDisk(root: string, onChange: () => void): SavedFiles {
  const searched = new WatchedFolder(root, BEARS_ON_SEARCH, onChange);
  const checked = new WatchedFolder(root, BEARS_ON_CHECK, onChange);
  return {
    forSearch: async () => searched,
    forCheck: () => checked,
    sitePackages: (paths) =>
      paths.length > 0
        ? paths.map((path) => new DiskFolder(builtIn("path").resolve(root, path)))
        : undefined,
    close() {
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

const NO_FILES: EditorFiles = { list: async () => null, read: async () => null };

/** An editor may hold files of a folder that has been removed, or has yet to be made. */
export function savedFilesAt(
  source: string | EditorFiles | undefined,
  onChange: () => void,
): SavedFiles {
  if (typeof source !== "string") return throughEditor(source ?? NO_FILES);
  return builtIn("fs").existsSync(source) ? onDisk(source, onChange) : throughEditor(NO_FILES);
}
