import { show } from "../../base/arguments.js";
import { blobBytes, isBlob } from "../../base/blob.js";
import { TensorSpecError } from "../../base/error.js";
import { mapFewAtOnce } from "../../base/few-at-once.js";
import { failureAt } from "../../base/node.js";
import { encodeUtf8 } from "../../base/utf8.js";
import { OpenSource } from "../../files/source/source.js";
import { baseOf, type Folder, type Item, parentOf, requireAtMost, within } from "./folder.js";

export type Content = string | Uint8Array | Blob;

/** Undefined if the path is absolute, or leads outside. */
export function relativeName(path: string): string | undefined {
  if (/^([a-z]:)?[\\/]/i.test(path)) return undefined;
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === ".." && parts.pop() === undefined) return undefined;
    if (!/^\.{0,2}$/.test(part)) parts.push(part);
  }
  return parts.join("/");
}

export class MemoryFolder implements Folder {
  readonly path = "/project";
  readonly nameFor = relativeName;
  /** A Blob that failed to load is replaced by the failure. */
  private readonly files = new Map<string, Content | TensorSpecError>();
  private readonly listings = new Map([["", new Map<string, Item>()]]);
  private readonly wanted = new Set<string>();

  constructor(files: Iterable<readonly [string, Content]>) {
    for (const [path, content] of files) {
      const name = this.nameFor(path);
      if (!name) {
        const problem = `${show(path)} is not a relative path within the project.`;
        throw new TensorSpecError("invalid-argument", problem);
      }
      this.add(name, false);
      this.files.set(name, content);
    }
  }

  list(name: string): ReadonlyMap<string, Item> | undefined {
    return this.listings.get(name);
  }

  read(name: string, mostBytes: number): Uint8Array | string | undefined {
    const content = this.files.get(name);
    if (content === undefined) return undefined;
    if (content instanceof TensorSpecError) throw content;
    requireAtMost(mostBytes, isBlob(content) ? content.size : content.length, name);
    if (!isBlob(content)) return content;
    this.wanted.add(name);
    if (name.endsWith(".py")) this.wantModulesBeside(name, mostBytes);
    return undefined;
  }

  async open(name: string): Promise<OpenSource | undefined> {
    const content = this.files.get(name);
    if (content === undefined) return undefined;
    if (content instanceof TensorSpecError) throw content;
    return OpenSource.of(typeof content === "string" ? encodeUtf8(content) : content);
  }

  async loadWanted(): Promise<boolean> {
    const names = [...this.wanted];
    this.wanted.clear();
    await mapFewAtOnce(names, async (name) => {
      const loaded = await blobBytes(this.files.get(name) as Blob).then(
        (buffer) => new Uint8Array(buffer),
        (cause) => failureAt(name, cause),
      );
      this.files.set(name, loaded);
    });
    return names.length > 0;
  }

  /** A module is likely to import its siblings, and each miss costs a whole run. */
  private wantModulesBeside(name: string, mostBytes: number): void {
    for (const sibling of this.list(parentOf(name))?.keys() ?? []) {
      const other = within(parentOf(name), sibling);
      const content = this.files.get(other);
      if (other.endsWith(".py") && isBlob(content) && content.size <= mostBytes)
        this.wanted.add(other);
    }
  }

  private add(name: string, isFolder: boolean): void {
    const parent = parentOf(name);
    if (!this.listings.has(parent)) this.add(parent, true);
    const siblings = this.listings.get(parent) as Map<string, Item>;
    if (siblings.has(baseOf(name)))
      throw new TensorSpecError("invalid-argument", `The project has ${show(name)} twice.`);
    siblings.set(baseOf(name), { isFolder, isLink: false });
    if (isFolder) this.listings.set(name, new Map());
  }
}
