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
  /** The editor's own way to read any other URI. Null is for what is absent or unreadable. */
  files?: {
    list(uri: string): Promise<[name: string, isFolder: boolean][] | null>;
    read(uri: string, mostBytes: number): Promise<Uint8Array | null>;
  };
}
