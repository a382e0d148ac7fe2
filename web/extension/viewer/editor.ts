// Opens a checkpoint in a webview, and carries messages between that and a thread that reads it.

import { parse, stringify } from "devalue";
import { type Disposable, Uri, type Webview, type WebviewPanel, window } from "vscode";
import { createMessageConnection } from "vscode-languageserver";
import { Utils } from "vscode-uri";
import type { Answered, Asked } from "../../../demo/weights/messages.js";
import type { Platform } from "../../lsp/platform.js";
import { READ } from "../../lsp/protocol.js";
import { ANSWER, ASK, type Source } from "./protocol.js";

const VIEW_TYPES = ["tensorspec.checkpoint", "tensorspec.possibleCheckpoint"];

function pageFor(webview: Webview, folder: Uri, title: string): string {
  const own = webview.cspSource;
  const at = (name: string) => webview.asWebviewUri(Uri.joinPath(folder, name));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own} 'wasm-unsafe-eval'; style-src ${own}">
<link rel="stylesheet" href="${at("page.css")}">
<body data-title="${encodeURIComponent(title)}"><script src="${at("page.js")}"></script></body>
</html>`;
}

function show(uri: Uri, panel: WebviewPanel, platform: Platform, folder: Uri): void {
  const { webview } = panel;
  const source: Source =
    platform.hasDisk && uri.scheme === "file" ? { path: uri.fsPath } : { uri: uri.toString() };
  // A webview's messages are JSON, which has no bigint, NaN or infinity.
  const post = (answer: Answered) => void webview.postMessage(stringify(answer));
  let latest = 0;
  let isOpen = true;
  const thread = platform.startThread((reason) => {
    if (isOpen)
      post({ id: latest, answer: { kind: "failed", message: `Reading stopped. ${reason}` } });
  });
  const connection = createMessageConnection(thread.reader, thread.writer);
  connection.onNotification(ANSWER, post);
  connection.onRequest(READ, (asked) => platform.files?.read(asked.uri, asked.mostBytes) ?? null);
  connection.listen();
  panel.onDidDispose(() => {
    isOpen = false;
    connection.dispose();
    thread.stop();
  });

  webview.onDidReceiveMessage((text: string) => {
    const { id, request }: Asked<null> = parse(text);
    latest = id;
    // The page is never trusted with the choice of a file.
    void connection.sendNotification(ASK, {
      id,
      request: request.kind === "open" ? { ...request, source } : request,
    });
  });
  webview.options = { enableScripts: true, localResourceRoots: [folder] };
  webview.html = pageFor(webview, folder, Utils.basename(uri));
}

export function registerViewer(platform: Platform, extension: Uri): Disposable[] {
  const folder = Uri.joinPath(extension, "viewer");
  return VIEW_TYPES.map((viewType) =>
    window.registerCustomEditorProvider(
      viewType,
      {
        openCustomDocument: (uri) => ({ uri, dispose() {} }),
        resolveCustomEditor: ({ uri }, panel) => show(uri, panel, platform, folder),
      },
      { webviewOptions: { retainContextWhenHidden: true } },
    ),
  );
}
