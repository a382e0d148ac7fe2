import { TensorSpecError } from "../base/error.js";
import type { Folder } from "./folders/folder.js";
import { Program } from "./source/program.js";

// A notebook's outputs can be far larger than its code.
const LARGEST_FILE = 100_000_000;

/** A folder's Python files and notebooks. Each is read once, so that every run sees the same text. */
export class Programs {
  constructor(
    readonly folder: Folder,
    private readonly known = new Map<string, Program | TensorSpecError>(),
  ) {}

  /** The program, or why the file is not one. Undefined if there is no such file. */
  read(name: string): Program | TensorSpecError | undefined {
    const found = this.known.get(name) ?? this.readAfresh(name);
    if (found) this.known.set(name, found);
    return found;
  }

  get(name: string): Program | undefined {
    const found = this.read(name);
    return found instanceof Program ? found : undefined;
  }

  /** The same folder, as if these had been saved. */
  with(edited: readonly Program[]): Programs {
    const replacements = edited.map((program) => [program.name, program] as const);
    return new Programs(this.folder, new Map([...this.known, ...replacements]));
  }

  private readAfresh(name: string): Program | TensorSpecError | undefined {
    try {
      const content = this.folder.read(name, LARGEST_FILE);
      return content === undefined ? undefined : new Program(name, content);
    } catch (error) {
      if (error instanceof TensorSpecError) return error;
      throw error;
    }
  }
}
