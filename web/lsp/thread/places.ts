// Between the checker's files and spans, and the editor's documents and ranges.

import type { Span } from "tensorspec/check";
import { type Location, Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { LiveResult } from "#editor";
import type { OpenFile, Snapshot } from "../protocol.js";
import { uriIn } from "../roots.js";

type Where = Pick<Span, "file" | "cell">;

/** Some editors show a notebook as one script. */
const hasCells = ({ kind, name }: OpenFile): boolean =>
  kind === "notebook" || (kind === "script" && /\.ipynb$/i.test(name));

/** The file as it would be saved. */
export function contentOf(file: OpenFile): string {
  if (hasCells(file)) {
    const cells = file.parts.map(({ text }) => ({ cell_type: "code", source: text }));
    return JSON.stringify({ cells });
  }
  const text = file.parts[0]?.text ?? "";
  // The checker would drop a byte-order mark, and count from there. A form feed is a blank.
  return file.kind === "script" ? text.replace(/^\ufeff/, "\f") : text;
}

/** As in "model.py:9", or "train.ipynb, cell 3, line 2". */
export const addressOf = ({ file, cell, line }: Span): string =>
  cell === undefined ? `${file}:${line}` : `${file}, cell ${cell}, line ${line}`;

export class Places {
  private readonly open: ReadonlyMap<string | undefined, OpenFile>;
  private readonly documents = new Map<string, TextDocument>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly sources: LiveResult["sources"],
  ) {
    const programs = snapshot.files.filter(({ kind }) => kind !== "data");
    this.open = new Map(programs.map((file) => [file.name, file]));
  }

  isOpen({ file }: Where): boolean {
    return this.open.has(file);
  }

  /** A notebook's cells are documents only while it is open. */
  hasRange(where: Where): boolean {
    return where.cell === undefined || this.isOpen(where);
  }

  /** Those of a file's documents. */
  urisOf(file: string): string[] {
    return this.open.get(file)?.parts.map(({ uri }) => uri) ?? [this.uriOf({ file })];
  }

  uriOf({ file = "", cell = 1 }: Where): string {
    return this.open.get(file)?.parts[cell - 1]?.uri ?? uriIn(this.snapshot.root, file);
  }

  documentOf(where: Where): TextDocument {
    const uri = this.uriOf(where);
    let document = this.documents.get(uri);
    if (!document) {
      const source = this.sources.find(
        ({ file, cell }) => file === where.file && cell === where.cell,
      );
      document = TextDocument.create(uri, "python", 0, source?.text ?? "");
      this.documents.set(uri, document);
    }
    return document;
  }

  locate(span: Span): Location {
    if (!this.hasRange(span)) return { uri: this.uriOf(span), range: Range.create(0, 0, 0, 0) };
    const document = this.documentOf(span);
    const range = { start: document.positionAt(span.start), end: document.positionAt(span.end) };
    return { uri: document.uri, range };
  }

  /** Where the range can't say where a span is, the words do. */
  worded(span: Span, message: string): string {
    return this.hasRange(span) ? message : `${addressOf(span)}: ${message}`;
  }
}
