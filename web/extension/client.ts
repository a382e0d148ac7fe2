// The server runs beside its client, since all its work is in a thread of its own. So it starts
// in the same way on the desktop and in a browser, and can read files through the editor.

import { type Disposable, extensions, workspace } from "vscode";
import { DidChangeConfigurationNotification, type MessageTransports } from "vscode-languageclient";
import { createConnection, createProtocolConnection } from "vscode-languageserver";
import { startServer } from "../lsp/server.js";
import type { Settings } from "../lsp/settings.js";
import type { Host } from "./host.js";
import { pipe } from "./pipe.js";

// Each reports syntax errors and undefined names.
const PYTHON_CHECKERS = [
  "ms-python.vscode-pylance",
  "ms-pyright.pyright",
  "detachhead.basedpyright",
  "anysphere.cursorpyright",
  "meta.pyrefly",
  "astral-sh.ty",
];
const SETTINGS_FILES = "**/*.{json,yaml,yml,toml}";

function currentSettings(): Settings {
  const own = workspace.getConfiguration("tensorspec");
  const pythonErrors = own.get("pythonErrors");
  return {
    pythonErrors:
      typeof pythonErrors === "boolean"
        ? pythonErrors
        : !PYTHON_CHECKERS.some((id) => extensions.getExtension(id)),
    sitePackages: own.get("sitePackages", []),
  };
}

async function connect(host: Host): Promise<MessageTransports> {
  const [client, { reader, writer }] = pipe();
  // The process is the editor's, so the server must not end it.
  const watchDog = { initialize() {}, shutdownReceived: false, exit() {} };
  const connection = createConnection(
    (log) => createProtocolConnection(reader, writer, log),
    watchDog,
  );
  startServer(connection, host);
  return client;
}

export async function startClient(host: Host): Promise<Disposable[]> {
  const folderSchemes = (workspace.workspaceFolders ?? []).map(({ uri }) => uri.scheme);
  // Not every scheme, or the old side of a diff would be checked too.
  const schemes = new Set(["file", "untitled", "vscode-notebook-cell", ...folderSchemes]);
  // On disk, the server watches for itself.
  const watchers = folderSchemes.every((scheme) => host.hasDisk && scheme === "file")
    ? []
    : [workspace.createFileSystemWatcher("**")];
  const client = new host.LanguageClient("tensorspec", "tensorspec", () => connect(host), {
    documentSelector: [...schemes].flatMap((scheme) => [
      { scheme, language: "python" },
      { scheme, pattern: SETTINGS_FILES },
    ]),
    initializationOptions: currentSettings,
    synchronize: { fileEvents: watchers },
  });
  await client.start();
  const configure = () =>
    client.sendNotification(DidChangeConfigurationNotification.type, {
      settings: currentSettings(),
    });
  return [
    client,
    ...watchers,
    extensions.onDidChange(configure),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("tensorspec") && configure(),
    ),
  ];
}
