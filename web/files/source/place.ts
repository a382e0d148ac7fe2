// Where a checkpoint's files are: a folder on disk, a folder on a server, or a list of Files.

import type { OpenSource } from "./source.js";

export interface Place {
  /** The file that the caller named, or else those that are there to choose from. */
  readonly names: readonly string[];
  /** Several Files count as one. */
  readonly isFolder: boolean;
  /** If so, looking for a file costs a request. */
  readonly isRemote?: boolean;
  /** Only on disk. */
  pathOf?(name: string): string;
  /** Names have "/" between folders. */
  open(name: string, signal?: AbortSignal): Promise<OpenSource>;
}

/** `name` is as the file `beside` would write it. */
export function siblingOf(beside: string, name: string): string {
  return beside.slice(0, beside.lastIndexOf("/") + 1) + name;
}
