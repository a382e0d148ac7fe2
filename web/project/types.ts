import type { CheckResult, Fix, Span } from "../check/types.js";

/**
 * A folder's path or file URL. Or, in a browser too, its files by relative path, or a chosen
 * folder's Files.
 */
export type ProjectSource =
  string | URL | Record<string, string | Uint8Array | Blob> | ArrayLike<File>;

/** `entries` and `args` replace those of `[tool.tensorspec]` in pyproject.toml. */
export interface ProjectOptions {
  /** Files or folders to run, each file as a script of its own. By default, every Python file and notebook. */
  entries?: readonly string[];
  /** The scripts' command line. */
  args?: readonly string[];
  /** Where installed packages lie. By default, on disk, the active or the project's own environment. */
  sitePackages?: readonly ProjectSource[];
  /**
   * PyTorch's or safetensors' weights, to compare with the model that the one entry builds. They may
   * lie anywhere, and be a folder of shards. Only their header is read.
   */
  weights?: string | URL | Uint8Array | Blob | ArrayLike<File>;
  signal?: AbortSignal;
}

/** How the given `weights` compare with the model that suits them best. */
export interface WeightsFit {
  /** For "differs", a diagnostic at `span` says how. For "unknown", a note there says why. */
  verdict: "fits" | "differs" | "unknown";
  /** Its class. */
  model: string;
  /** Where it is made; or for a class that is built on its defaults, the class's name. */
  span: Span;
  /** For "fits", the keys that the weights lie under in the file, as in `["state_dict"]`. */
  keys: string[];
}

/** All that {@link checkProject} finds. Files are named from the root, with "/". */
export interface ProjectResult {
  /** Every file is `ok`. */
  ok: boolean;
  /** Every file is `complete`. */
  complete: boolean;
  /** The sum over the files. */
  coverage: CheckResult["coverage"];
  /**
   * The entries in order, then the project's other files that they reached. A type or a finding is
   * listed once, under the file where its span lies.
   */
  files: (CheckResult & { file: string })[];
  /** If the option `weights` was given. */
  weights?: WeightsFit;
  /** The text that spans count in: each of those files, or each code cell of a notebook. */
  sources: { file: string; cell?: number; text: string }[];
}

/** What {@link fixProject} would change. */
export interface ProjectFixes {
  /** Each file as it was read, and with its fixes: bytes, unless it was given as a string. */
  edits: {
    file: string;
    before: Uint8Array | string;
    after: Uint8Array | string;
    /** `replaced` is what the span held. */
    fixes: (Fix & { replaced: string })[];
  }[];
  /** The fixes that were left out. Each reason is a sentence. */
  declined: { fix: Fix; reason: string }[];
}
