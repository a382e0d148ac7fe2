// A project's files, in its worker. The page is asked for each when it is first needed.

import { isCode, isZip } from "./kinds.js";
import { lazyBlob } from "./lazy-blob.js";

/** Gives null for a file that is gone. */
export type Fetch = (paths: string[]) => Promise<(Blob | null)[]>;

const FETCHED_AT_ONCE = 64;
/** A file that was not fetched costs a second run, so a small project's are all fetched. */
const FEW_FILES = 500;

function refuse(): never {
  throw new Error("it has changed or moved since it was chosen. Choose the project again.");
}

const watched = (file: Blob | null): Blob =>
  lazyBlob({
    size: file?.size ?? 1,
    read: async (start, end) => (file ?? refuse()).slice(start, end).arrayBuffer().catch(refuse),
  });

export class Store {
  readonly files = new Map<string, Blob>();
  private readonly wanted = new Set<string>();
  private misses = 0;
  private fetching = Promise.resolve();

  constructor(
    paths: readonly string[],
    private readonly fetch: Fetch,
  ) {
    for (const path of paths) {
      this.files.set(path, this.standInFor(path));
      if (paths.length <= FEW_FILES || isCode(path)) this.wanted.add(path);
    }
  }

  /** Does some work, and does it again for as long as it looks at a file that is not here yet. */
  async use<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      await this.fetchWanted();
      const misses = this.misses;
      const outcome = work();
      await outcome.catch(() => {});
      if (misses === this.misses) return outcome;
    }
  }

  /** A zip is the project if no code came beside it. Gives the name of its top folder, or its own. */
  async unzip(): Promise<string | undefined> {
    const paths = [...this.files.keys()];
    const [path, ...others] = paths.filter(isZip);
    if (!path || others.length > 0 || paths.some(isCode)) return undefined;
    const [[zip], { openZip }] = await Promise.all([this.fetch([path]), import("./zip.js")]);
    const { folder, files } = await openZip(zip ?? new Blob(), path);
    this.files.delete(path);
    this.wanted.delete(path);
    for (const [member, content] of files)
      if (!this.files.has(member)) this.files.set(member, content);
    return folder ?? path;
  }

  private standInFor(path: string): Blob {
    const miss = () => {
      this.wanted.add(path);
      this.misses++;
      return 0;
    };
    return lazyBlob({
      get size() {
        return miss();
      },
      read: async () => new ArrayBuffer(miss()),
    });
  }

  private fetchWanted(): Promise<void> {
    this.fetching = this.fetching.then(async () => {
      const paths = [...this.wanted];
      this.wanted.clear();
      for (let start = 0; start < paths.length; start += FETCHED_AT_ONCE) {
        const some = paths.slice(start, start + FETCHED_AT_ONCE);
        const files = await this.fetch(some);
        for (const [i, path] of some.entries()) this.files.set(path, watched(files[i] ?? null));
      }
    });
    return this.fetching;
  }
}
