import { TensorSpecError } from "../../base/error.js";
import type { OpenSource } from "../../files/source/source.js";

export interface Item {
  readonly isFolder: boolean;
  readonly isLink: boolean;
}

export interface Loader {
  /** Loads what it was asked for and lacked. False if there was nothing. */
  loadWanted(): Promise<boolean>;
}

/**
 * A project's files, or those of its installed packages. A name counts from the root, with "/", and
 * the root's own is "". No name leads outside.
 */
export interface Folder extends Loader {
  /** The root, as the checked program sees it. */
  readonly path: string;
  /** The name for a path that a user wrote. Undefined if that lies outside. */
  nameFor(path: string): string | undefined;
  /** Its plain files and folders. Undefined if there is no such folder. */
  list(name: string): ReadonlyMap<string, Item> | undefined;
  /** Undefined if there is no such file, or if it has yet to be loaded. Throws if it can't be read. */
  read(name: string, mostBytes: number): Uint8Array | string | undefined;
  /** For reading a large file in pieces. Undefined if there is no such file. */
  open(name: string): Promise<OpenSource | undefined>;
}

export const within = (folder: string, name: string): string =>
  folder && name ? `${folder}/${name}` : folder || name;

export const parentOf = (name: string): string => name.slice(0, Math.max(name.lastIndexOf("/"), 0));

export const baseOf = (name: string): string => name.slice(name.lastIndexOf("/") + 1);

/** The folders that hold a name, from the root down. */
export const foldersAbove = (name: string): string[] =>
  name ? [...foldersAbove(parentOf(name)), parentOf(name)] : [];

export function requireAtMost(mostBytes: number, size: number, name: string): void {
  if (size <= mostBytes) return;
  const problem = `${name} is over the limit of ${Math.round(mostBytes / 1e6)} MB.`;
  throw new TensorSpecError("limit-exceeded", problem);
}

/** Reading is synchronous, but not that of a Blob or a header. So the work is repeated until it lacks nothing. */
export async function onceLoaded<T>(
  loaders: readonly Loader[],
  work: () => T | Promise<T>,
): Promise<T> {
  for (;;) {
    const result = await work();
    const loaded = await Promise.all(loaders.map((loader) => loader.loadWanted()));
    if (!loaded.includes(true)) return result;
  }
}
