import type { URI } from "vscode-uri";
import type { EditorFiles } from "#editor";
import type { Transports } from "./protocol.js";

export interface Thread extends Transports {
  stop(): void;
}

/** What the server needs of the place where it runs. */
export interface Platform {
  /** Starts thread/serve.ts. `onEnd` is called if that dies. */
  startThread(onEnd: (reason: string) => void): Thread;
  /** Whether `file:` URIs are paths that we can read. */
  hasDisk: boolean;
  /** Where a URI leads, if it is a path with symbolic links in it. */
  withoutLinks?(uri: URI): URI;
  /** The editor's own way to read any other URI. */
  files?: EditorFiles;
}
