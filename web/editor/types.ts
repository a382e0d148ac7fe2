import type { Diagnostic, Span } from "../check/types.js";
import type { ProjectResult } from "../project/types.js";

/** Files that only the editor can read, as in a browser, by their names or URIs. Null is for what is absent or unreadable. */
export interface EditorFiles {
  list(name: string): Promise<[name: string, isFolder: boolean][] | null>;
  read(name: string, mostBytes: number): Promise<Uint8Array | null>;
}

/** What the editor holds at one moment. Files are named from the root. */
export interface EditorState {
  /** The text of each open file, which wins over what is saved. */
  buffers: ReadonlyMap<string, string>;
  /** The open programs. They are checked whatever the project's settings say. */
  programs: readonly string[];
  /** Once it is true, the work ends with a throw. */
  isCancelled(): boolean;
}

/** One thing that an expression has been. */
export interface Sighting {
  /** As in "float32[2, 3]", "int: 16" or "Linear". */
  type: string;
  /** It holds only for an input that the checker guessed. */
  isGuessed: boolean;
  /** Why no more is known of it. */
  cause?: { message: string; span: Span };
  /** The count is with its parts, and null if unknown. The weights are its own. */
  layer?: { parameters: number | null; weights: string[] };
}

export type LiveFile = ProjectResult["files"][number] & {
  /** Absent if the file could not be checked at all. */
  forEditor?: {
    /** The statements that have an error in Python's own syntax. */
    unparsed: Span[];
    /** Its faults again, as other calls lead to them. */
    repeats: Diagnostic[];
    /** Only for the file that was watched. */
    seen: { span: Span; sightings: Sighting[] }[];
    /** The outermost statements that never ran, each with its function if that was never called. */
    idleCode: { span: Span; function: string }[];
  };
};

export interface LiveResult {
  files: LiveFile[];
  sources: ProjectResult["sources"];
  /** The files of which a check of the whole project would say no more. */
  settled: string[];
}
