// The protocol's side of the language server.

import {
  type ClientCapabilities,
  CodeActionKind,
  type Connection,
  MarkupKind,
  type Position,
  type Range,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { hoverAt } from "./hover.js";
import type { Platform } from "./platform.js";
import { Projects } from "./projects.js";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  notebookDocumentSync: { notebookSelector: [{ notebook: "*", cells: [{ language: "python" }] }] },
  inlayHintProvider: true,
  hoverProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

// Of the findings in one selection, since each takes several runs.
const MOST_FIXED = 10;

const isAfter = (a: Position, b: Position): boolean =>
  (a.line - b.line || a.character - b.character) > 0;

const touch = (a: Range, b: Range): boolean => !isAfter(a.start, b.end) && !isAfter(b.start, a.end);

export function startServer(connection: Connection, platform: Platform): void {
  let client: ClientCapabilities = {};
  const projects = new Projects(connection, platform, () => {
    if (client.workspace?.inlayHint?.refreshSupport)
      connection.languages.inlayHint.refresh().catch(() => {});
  });

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri, initializationOptions }) => {
    client = capabilities;
    projects.roots.changeFolders(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
    projects.configure(initializationOptions);
    return { capabilities: CAPABILITIES, serverInfo: { name: "tensorspec" } };
  });
  connection.onInitialized(() => {
    projects.reread();
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      projects.roots.changeFolders(added, removed);
      projects.reread();
    });
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    projects.configure(settings);
    projects.reread();
  });
  connection.onDidChangeWatchedFiles(({ changes }) =>
    projects.changedOnDisk(changes.map(({ uri }) => uri)),
  );
  connection.onDidSaveTextDocument(({ textDocument }) =>
    projects.changedOnDisk([textDocument.uri]),
  );
  connection.onShutdown(() => projects.stop());

  connection.languages.inlayHint.on(async ({ textDocument: { uri }, range }) => {
    const found = projects.find(uri);
    const view = await found?.project.viewOf(uri, found.name);
    const isInRange = ({ line }: Position) => range.start.line <= line && line <= range.end.line;
    return view?.hints.filter(({ position }) => isInRange(position)) ?? [];
  });

  connection.onHover(async ({ textDocument: { uri }, position }) => {
    const [found, document] = [projects.find(uri), projects.documents.textAt(uri)];
    if (!found || !document) return null;
    const kind = client.textDocument?.hover?.contentFormat?.[0] ?? MarkupKind.PlainText;
    return hoverAt(document, position, await found.project.hoverTextsIn(uri, found.name), kind);
  });

  connection.onCodeAction(async ({ textDocument: { uri }, range, context: { only } }, token) => {
    const found = projects.find(uri);
    if (!found || (only && !only.includes(CodeActionKind.QuickFix))) return [];
    const { diagnostics } = await found.project.viewOf(uri, found.name);
    const actions = [];
    const touched = diagnostics.filter((each) => touch(each.range, range));
    for (const diagnostic of touched.slice(0, MOST_FIXED)) {
      if (token.isCancellationRequested) break;
      actions.push(...(await found.project.fixesFor(uri, diagnostic)));
    }
    return actions;
  });

  connection.listen();
}
