// Node's modules are asked for at run time, so that no bundler sees them.

import { TensorSpecError } from "./error.js";

export interface Stats {
  size: number;
  mtimeMs: number;
  ino: number;
  isDirectory(): boolean;
  isFile(): boolean;
}

export interface FolderEntry {
  name: string;
  isDirectory(): boolean;
  isFile(): boolean;
  isSymbolicLink(): boolean;
}

export interface Watcher {
  on(event: "error", listener: () => void): Watcher;
  close(): void;
}

interface Modules {
  fs: {
    openSync(path: string, flags: "r"): number;
    read(
      fd: number,
      into: Uint8Array,
      options: { position: number },
      done: (error: Error | null, bytesRead: number) => void,
    ): void;
    fstatSync(fd: number): Stats;
    closeSync(fd: number): void;
    existsSync(path: string): boolean;
    readFileSync(path: string): Uint8Array;
    readdirSync(path: string, options: { withFileTypes: true }): FolderEntry[];
    realpathSync: { native(path: string): string };
    statSync(path: string): Stats;
    watch(
      path: string,
      options: { persistent: boolean },
      listener: (event: "rename" | "change", name: string | null) => void,
    ): Watcher;
  };
  "fs/promises": {
    readdir(path: string, options: { withFileTypes: true }): Promise<FolderEntry[]>;
    stat(path: string): Promise<Stats>;
  };
  path: Record<
    "resolve" | "relative" | "join" | "dirname" | "basename",
    (...paths: string[]) => string
  > & { isAbsolute(path: string): boolean; sep: string };
  os: { homedir(): string };
  process: { env: Record<string, string | undefined> };
  url: { fileURLToPath(url: string): string };
}

const host = globalThis as {
  process?: { versions?: { node?: string }; getBuiltinModule?(name: string): unknown };
};

export const hasFileSystem = (): boolean => host.process?.versions?.node !== undefined;

export function builtIn<Name extends keyof Modules>(name: Name): Modules[Name] {
  const module = host.process?.getBuiltinModule?.(`node:${name}`);
  if (module) return module as Modules[Name];
  throw new TensorSpecError("unsupported-environment", "Opening a path needs Node 20.16 or later.");
}

/** The absolute path for a path or a file URL. */
export const pathAt = (location: string): string =>
  builtIn("path").resolve(
    /^file:/i.test(location) ? builtIn("url").fileURLToPath(location) : location,
  );

/** A failure of the file system, as our own error. */
export function failureAt(path: string, cause: unknown): TensorSpecError {
  if (cause instanceof TensorSpecError) return cause;
  const { code, message } = cause as Error & { code?: string };
  const problem = code === "ENOENT" ? "does not exist." : `cannot be read: ${message}`;
  return new TensorSpecError("unreadable-source", `${path} ${problem}`, undefined, { cause });
}
