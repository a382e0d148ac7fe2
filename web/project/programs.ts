import { TensorSpecError } from "../base/error.js";
import { EditedFolder } from "./folders/edited.js";
import type { Folder } from "./folders/folder.js";
import { Program } from "./source/program.js";

// A notebook's outputs can be far larger than its code.
const LARGEST_FILE = 100_000_000;

type Outcome = Program | TensorSpecError;

function programIn(name: string, folder: Folder): Outcome | undefined {
  try {
    const content = folder.read(name, LARGEST_FILE);
    return content === undefined ? undefined : new Program(name, content);
  } catch (error) {
    if (error instanceof TensorSpecError) return error;
    throw error;
  }
}

/** A folder's Python files and notebooks. Each is read once, so that every run sees the same text. */
export class Programs {
  private readonly edited = new Map<string, Outcome>();

  constructor(
    readonly folder: Folder,
    private readonly saved = new Map<string, Outcome>(),
    private readonly unsavedNames: ReadonlySet<string> = new Set(),
  ) {}

  /** The program, or why the file is not one. Undefined if there is no such file. */
  read(name: string): Outcome | undefined {
    const known = this.unsavedNames.has(name) ? this.edited : this.saved;
    const found = known.get(name) ?? programIn(name, this.folder);
    if (found) known.set(name, found);
    return found;
  }

  get(name: string): Program | undefined {
    const found = this.read(name);
    return found instanceof Program ? found : undefined;
  }

  /** The same folder, as if these files had been saved. `below` is another way to read it. */
  with(files: ReadonlyMap<string, Uint8Array | string>, below = this.folder): Programs {
    const names = new Set([...this.unsavedNames, ...files.keys()]);
    return new Programs(new EditedFolder(below, files), this.saved, names);
  }
}
