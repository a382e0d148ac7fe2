import { mapFewAtOnce } from "../base/few-at-once.js";
import { OpenSource } from "../files/source/source.js";
import { type Folder, type Item, requireAtMost } from "../project/folders/folder.js";
import { relativeName } from "../project/folders/memory.js";
import type { EditorFiles } from "./types.js";

// An editor gives a file only whole.
const LARGEST_FILE = 100_000_000;

/** A folder that is read through the editor. What it lacks, it loads for the next run. */
export class RemoteFolder implements Folder {
  readonly path = "/project";
  readonly nameFor = relativeName;
  private readonly wanted = new Map<string, () => Promise<unknown>>();

  constructor(
    private readonly files: EditorFiles,
    private readonly listings = new Map<string, ReadonlyMap<string, Item> | undefined>(),
    private readonly contents = new Map<string, Uint8Array | undefined>(),
  ) {}

  /** Each check has to know what it lacked itself, but all share what has been loaded. */
  fork(): RemoteFolder {
    return new RemoteFolder(this.files, this.listings, this.contents);
  }

  list(name: string): ReadonlyMap<string, Item> | undefined {
    if (!this.listings.has(name)) this.wanted.set(`${name}/`, () => this.loadListing(name));
    return this.listings.get(name);
  }

  read(name: string, mostBytes: number): Uint8Array | undefined {
    if (!this.contents.has(name))
      this.wanted.set(name, async () => this.contents.set(name, await this.load(name)));
    const content = this.contents.get(name);
    requireAtMost(mostBytes, content?.length ?? 0, name);
    return content;
  }

  async open(name: string): Promise<OpenSource | undefined> {
    const content = await this.load(name);
    return content && OpenSource.of(content);
  }

  async loadWanted(): Promise<boolean> {
    const loads = [...this.wanted.values()];
    this.wanted.clear();
    await mapFewAtOnce(loads, (load) => load());
    return loads.length > 0;
  }

  async loadListing(name: string): Promise<void> {
    const items = (await this.files.list(name))?.map(
      ([base, isFolder]) => [base, { isFolder, isLink: false }] as const,
    );
    this.listings.set(name, items && new Map(items));
  }

  private async load(name: string): Promise<Uint8Array | undefined> {
    return (await this.files.read(name, LARGEST_FILE)) ?? undefined;
  }
}
