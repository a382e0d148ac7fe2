// The files and notebooks that the editor has open. The library's own keeper of notebooks says
// nothing when a cell is only moved, which changes the program.

import type {
  Connection,
  DidChangeNotebookDocumentParams,
  TextDocumentContentChangeEvent,
  TextDocumentItem,
  VersionedTextDocumentIdentifier,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { OpenFile } from "./protocol.js";

const isPython = ({ languageId, uri }: TextDocument): boolean =>
  (languageId === "python" || /\.py$/i.test(uri)) && !/\.pyi$/i.test(uri);

export class Documents {
  private readonly texts = new Map<string, TextDocument>();
  /** For each file's URI, those of its cells if it is a notebook. */
  private readonly files = new Map<string, string[] | undefined>();

  /** `onChange` gets the URI of a file that was opened, edited or closed. */
  constructor(connection: Connection, onChange: (uri: string) => void) {
    connection.onDidOpenTextDocument(({ textDocument }) => {
      this.open(textDocument);
      this.files.set(textDocument.uri, undefined);
      onChange(textDocument.uri);
    });
    connection.onDidChangeTextDocument(({ textDocument, contentChanges }) => {
      this.edit(textDocument, contentChanges);
      onChange(textDocument.uri);
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
      this.close(uri);
      onChange(uri);
    });
    const notebooks = connection.notebooks.synchronization;
    notebooks.onDidOpenNotebookDocument(
      ({ notebookDocument: { uri, cells }, cellTextDocuments }) => {
        for (const cell of cellTextDocuments) this.open(cell);
        this.files.set(
          uri,
          cells.map(({ document }) => document),
        );
        onChange(uri);
      },
    );
    notebooks.onDidChangeNotebookDocument((params) => {
      this.editNotebook(params);
      onChange(params.notebookDocument.uri);
    });
    notebooks.onDidCloseNotebookDocument(({ notebookDocument: { uri } }) => {
      this.close(uri);
      onChange(uri);
    });
  }

  /** A file's or a cell's. */
  textAt(uri: string): TextDocument | undefined {
    return this.texts.get(uri);
  }

  /** The URI of a cell's notebook. Any other is its own. */
  fileOf(uri: string): string {
    return [...this.files].find(([, cells]) => cells?.includes(uri))?.[0] ?? uri;
  }

  list(): (Omit<OpenFile, "name"> & { uri: string })[] {
    return Array.from(this.files, ([uri, cells]) => {
      const texts = (cells ?? [uri]).flatMap((each) => this.texts.get(each) ?? []);
      const kind = cells ? "notebook" : texts.some(isPython) ? "script" : "data";
      const parts = (cells ? texts.filter(isPython) : texts).map((each) => ({
        uri: each.uri,
        version: each.version,
        text: each.getText(),
      }));
      return { uri, kind, parts };
    });
  }

  private open({ uri, languageId, version, text }: TextDocumentItem): void {
    this.texts.set(uri, TextDocument.create(uri, languageId, version, text));
  }

  private edit(
    { uri, version }: VersionedTextDocumentIdentifier,
    changes: TextDocumentContentChangeEvent[],
  ): void {
    const text = this.texts.get(uri);
    if (text) TextDocument.update(text, changes, version);
  }

  private editNotebook({ notebookDocument, change }: DidChangeNotebookDocumentParams): void {
    const { structure, textContent = [] } = change.cells ?? {};
    if (structure) {
      const { start, deleteCount, cells = [] } = structure.array;
      const added = cells.map(({ document }) => document);
      this.files.get(notebookDocument.uri)?.splice(start, deleteCount, ...added);
      for (const { uri } of structure.didClose ?? []) this.texts.delete(uri);
      for (const cell of structure.didOpen ?? []) this.open(cell);
    }
    for (const { document, changes } of textContent) this.edit(document, changes);
  }

  private close(uri: string): void {
    for (const each of this.files.get(uri) ?? [uri]) this.texts.delete(each);
    this.files.delete(uri);
  }
}
