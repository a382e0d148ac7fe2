// What passes between the server and the thread that checks.

import type { Span } from "tensorspec/check";
import {
  type CodeAction,
  type Diagnostic,
  type InlayHint,
  type MessageReader,
  type MessageWriter,
  NotificationType,
  type Range,
  RequestType,
} from "vscode-languageserver";
import type { Settings } from "./settings.js";

export interface Transports {
  reader: MessageReader;
  writer: MessageWriter;
}

/** A text document: a whole file, or one cell of a notebook. */
export interface OpenDocument {
  uri: string;
  version: number;
  text: string;
}

export interface OpenFile {
  /** From the project's root. */
  name: string;
  /** "data" is any file that a program may read, such as its settings. */
  kind: "script" | "notebook" | "data";
  /** For a notebook, its cells of Python. */
  parts: OpenDocument[];
}

export interface Root {
  uri: string;
  /** It is no folder of the workspace, but only where an open file lies. */
  isLoose: boolean;
  /** How its saved files are read. */
  access: "disk" | "editor" | "none";
}

/** Each request has all of this, so that a new thread needs to be told nothing. */
export interface Snapshot {
  root: Root;
  files: OpenFile[];
  settings: Settings;
}

/** One of our diagnostics, with the finding that it stands for. That may lie in another file. */
export type OwnDiagnostic = Diagnostic & {
  data?: { code: string; span: Span; mayHaveFix: boolean };
};

/** What a document shows. Only an open one has hints. */
export interface DocumentView {
  uri: string;
  /** The file, or the cell's notebook. */
  name: string;
  diagnostics: OwnDiagnostic[];
  hints: InlayHint[];
  /** The statements that don't parse. */
  unparsed: Range[];
}

/** What is said of a range of a document, by offsets. */
export interface HoverText {
  uri: string;
  start: number;
  end: number;
  types: string[];
  /** Sentences, whose code stands between backticks. */
  remarks: string[];
}

type Request<Params, Result> = RequestType<Params, Result, void>;

/** With no `focus`, everything is checked. With one, the answer has only the files that it settles. */
export const CHECK: Request<{ snapshot: Snapshot; focus?: string[] }, DocumentView[]> =
  new RequestType("check");
export const DESCRIBE: Request<{ snapshot: Snapshot; name: string }, HoverText[]> = new RequestType(
  "describe",
);
export const FIX: Request<
  { snapshot: Snapshot; uri: string; diagnostic: OwnDiagnostic },
  CodeAction[]
> = new RequestType("fix");

/** The saved files under a root have changed. Either side may be the first to know. */
export const STALE = new NotificationType<{ root: string }>("stale");

/** For a root whose files only the editor can read. */
export const LIST: Request<{ uri: string }, [name: string, isFolder: boolean][] | null> =
  new RequestType("list");
export const READ: Request<{ uri: string; mostBytes: number }, Uint8Array | null> = new RequestType(
  "read",
);
