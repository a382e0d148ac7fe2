import { builtIn, type Watcher } from "../base/node.js";
import type { OpenSource } from "../files/source/source.js";
import { DiskFolder } from "../project/folders/disk.js";
import { type Item, parentOf, within } from "../project/folders/folder.js";

// The system allows each user only so many.
const MOST_WATCHERS = 2000;

/**
 * A folder that tells when what it has given out is stale. Not every editor watches files for its
 * servers, and none knows that a file of data matters while a log does not.
 */
export class WatchedFolder extends DiskFolder {
  private readonly watchers = new Map<string, Watcher | undefined>();
  private readonly used = new Set<string>();
  private isClosed = false;

  /** `onChange` gets a name that has come or gone, or undefined if a file that was read has changed. */
  constructor(
    location: string,
    private readonly onChange: (name: string | undefined) => void,
  ) {
    super(location);
  }

  override list(name: string): ReadonlyMap<string, Item> | undefined {
    this.watch(name);
    return super.list(name);
  }

  override read(name: string, mostBytes: number): Uint8Array | undefined {
    this.use(name);
    return super.read(name, mostBytes);
  }

  override open(name: string): Promise<OpenSource | undefined> {
    this.use(name);
    return super.open(name);
  }

  close(): void {
    this.isClosed = true;
    for (const watcher of this.watchers.values()) watcher?.close();
  }

  private use(name: string): void {
    this.used.add(name);
    this.watch(parentOf(name));
  }

  private watch(folder: string): void {
    if (this.isClosed || this.watchers.has(folder) || this.watchers.size >= MOST_WATCHERS) return;
    const path = this.find(folder)?.path;
    this.watchers.set(folder, path === undefined ? undefined : this.watcherAt(path, folder));
  }

  /** If the system refuses, a change is still seen when the editor next saves or reports one. */
  private watcherAt(path: string, folder: string): Watcher | undefined {
    try {
      return builtIn("fs")
        .watch(path, { persistent: false }, (event, name) => {
          if (name === null || this.used.has(within(folder, name))) this.onChange(undefined);
          else if (event === "rename") this.onChange(name);
        })
        .on("error", () => {});
    } catch {
      return undefined;
    }
  }
}
