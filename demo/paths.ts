// Which of a folder's files are its owner's, however the folder arrived.

import { grouped } from "./figures.js";

/** A folder's files, or several files. */
export interface Listing<Content> {
  /** The name of the one folder that holds them all, if there is one. */
  readonly folder: string | undefined;
  /** By path, with "/", from within that folder. */
  readonly files: ReadonlyMap<string, Content>;
}

const MOST_FILES = 250_000;
const TOOLS_FOLDER = /^(\..*|__pycache__|__MACOSX|node_modules|(site|dist)-packages)$/;
const SYSTEM_FILE = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/;
const ENVIRONMENT_MARK = /^(pyvenv\.cfg|conda-meta)$/;

export const isToolsFolder = (name: string): boolean => TOOLS_FOLDER.test(name);

/** A folder that holds this name is a Python environment. */
export const marksEnvironment = (name: string): boolean => ENVIRONMENT_MARK.test(name);

/** Part of a data set would give wrong counts, so too many files are refused whole. */
export function requireFewEnough(count: number): void {
  if (count <= MOST_FILES) return;
  const most = grouped(MOST_FILES);
  throw new Error(`There are over ${most} files here. Choose a folder without the data sets.`);
}

/** Leaves out what tools and systems keep among the files, and takes off the folder around them. */
export function listingOf<Content>(all: Iterable<readonly [string, Content]>): Listing<Content> {
  const split = Array.from(all, ([path, content]) => ({ parts: path.split("/"), content })).filter(
    ({ parts }) => parts[0] !== "__MACOSX" && !SYSTEM_FILE.test(parts.at(-1) ?? ""),
  );
  const top = split[0]?.parts[0];
  const isInOneFolder = split.every(({ parts }) => parts.length > 1 && parts[0] === top);
  if (isInOneFolder) for (const { parts } of split) parts.shift();

  const environments = new Set(
    split.flatMap(({ parts }) => {
      const depth = parts.findIndex(marksEnvironment);
      return depth > 0 ? parts.slice(0, depth).join("/") : [];
    }),
  );
  const isWithinTools = (parts: readonly string[]) => {
    let folder = "";
    return parts.slice(0, -1).some((name) => {
      folder += folder ? `/${name}` : name;
      return isToolsFolder(name) || environments.has(folder);
    });
  };

  const files = new Map<string, Content>();
  for (const { parts, content } of split) {
    if (isWithinTools(parts)) continue;
    const path = parts.join("/");
    if (files.has(path)) throw new Error(`Two of the files are named ${path}.`);
    requireFewEnough(files.set(path, content).size);
  }
  return { folder: isInOneFolder ? top : undefined, files };
}
