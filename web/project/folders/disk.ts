import { bytesOf } from "../../base/bytes.js";
import { TensorSpecError } from "../../base/error.js";
import { builtIn, type FolderEntry, failureAt, pathAt, type Stats } from "../../base/node.js";
import { openFile } from "../../files/source/disk.js";
import type { OpenSource } from "../../files/source/source.js";
import { type Folder, type Item, requireAtMost, within } from "./folder.js";

/** Undefined if the path lies outside the folder. */
function nameWithin(folder: string, path: string): string | undefined {
  const { relative, isAbsolute, sep } = builtIn("path");
  const name = relative(folder, path);
  const parts = name.split(sep);
  return parts[0] === ".." || isAbsolute(name) ? undefined : parts.join("/");
}

export class DiskFolder implements Folder {
  readonly path: string;
  private readonly given: string;
  /** With no link in it. */
  private readonly root: string;
  private readonly listings = new Map<string, ReadonlyMap<string, Item> | undefined>();

  constructor(location: string) {
    const { realpathSync, statSync } = builtIn("fs");
    try {
      this.given = pathAt(location);
      this.root = realpathSync.native(this.given);
      if (!statSync(this.root).isDirectory()) {
        const help = "Pass its folder, and name the file in entries.";
        throw new TensorSpecError("invalid-argument", `${location} is not a folder.`, help);
      }
    } catch (cause) {
      throw failureAt(location, cause);
    }
    this.path = `/${this.root.split(builtIn("path").sep).filter(Boolean).join("/")}`;
  }

  nameFor(path: string): string | undefined {
    const absolute = builtIn("path").resolve(this.given, path);
    return nameWithin(this.given, absolute) ?? nameWithin(this.root, absolute);
  }

  list(name: string): ReadonlyMap<string, Item> | undefined {
    if (!this.listings.has(name)) this.listings.set(name, this.listAfresh(name));
    return this.listings.get(name);
  }

  read(name: string, mostBytes: number): Uint8Array | undefined {
    const found = this.find(name);
    if (found?.stats.isDirectory() && !this.list(name))
      throw new TensorSpecError("unreadable-source", `${name} is a folder that cannot be read.`);
    // Opening a pipe or a device could wait for ever.
    if (!found?.stats.isFile()) return undefined;
    requireAtMost(mostBytes, found.stats.size, name);
    try {
      return bytesOf(builtIn("fs").readFileSync(found.path));
    } catch (cause) {
      throw failureAt(name, cause);
    }
  }

  async open(name: string): Promise<OpenSource | undefined> {
    const found = this.find(name);
    return found?.stats.isFile() ? openFile(found.path) : undefined;
  }

  async loadWanted(): Promise<boolean> {
    return false;
  }

  /** Where a name leads once its links are followed. Undefined if that is outside, or nowhere. */
  find(name: string): { path: string; stats: Stats } | undefined {
    const { realpathSync, statSync } = builtIn("fs");
    try {
      const path = realpathSync.native(builtIn("path").join(this.root, name));
      return nameWithin(this.root, path) === undefined
        ? undefined
        : { path, stats: statSync(path) };
    } catch {
      return undefined;
    }
  }

  private listAfresh(name: string): Map<string, Item> | undefined {
    const found = this.find(name);
    if (!found?.stats.isDirectory()) return undefined;
    let entries: FolderEntry[];
    try {
      entries = builtIn("fs").readdirSync(found.path, { withFileTypes: true });
    } catch {
      return undefined;
    }
    const items = new Map<string, Item>();
    for (const entry of entries) {
      const isLink = entry.isSymbolicLink();
      const target = isLink ? this.find(within(name, entry.name))?.stats : entry;
      if (target?.isFile() || target?.isDirectory())
        items.set(entry.name, { isFolder: target.isDirectory(), isLink });
    }
    return items;
  }
}
