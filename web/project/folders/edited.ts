import type { OpenSource } from "../../files/source/source.js";
import type { Folder, Item } from "./folder.js";
import { MemoryFolder } from "./memory.js";

/** A folder, with some files that have not been saved to it. */
export class EditedFolder implements Folder {
  readonly path: string;
  private readonly unsaved: MemoryFolder;

  constructor(
    private readonly saved: Folder,
    files: Iterable<readonly [string, Uint8Array | string]>,
  ) {
    this.path = saved.path;
    this.unsaved = new MemoryFolder(files);
  }

  nameFor(path: string): string | undefined {
    return this.saved.nameFor(path);
  }

  list(name: string): ReadonlyMap<string, Item> | undefined {
    const [saved, unsaved] = [this.saved.list(name), this.unsaved.list(name)];
    return unsaved ? new Map([...unsaved, ...(saved ?? [])]) : saved;
  }

  read(name: string, mostBytes: number): Uint8Array | string | undefined {
    return this.unsaved.read(name, mostBytes) ?? this.saved.read(name, mostBytes);
  }

  async open(name: string): Promise<OpenSource | undefined> {
    return (await this.unsaved.open(name)) ?? this.saved.open(name);
  }

  loadWanted(): Promise<boolean> {
    return this.saved.loadWanted();
  }
}
