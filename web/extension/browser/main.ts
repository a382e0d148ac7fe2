import { type ExtensionContext, Uri, workspace } from "vscode";
import {
  BrowserMessageReader,
  BrowserMessageWriter,
  LanguageClient,
} from "vscode-languageclient/browser";
import type { Platform } from "../../lsp/platform.js";
import { activateIn } from "../activate.js";
import { editorFiles } from "../files.js";

export async function activate(context: ExtensionContext): Promise<void> {
  // Some hosts, such as code-server, start no worker from an extension's own URI.
  const code = await workspace.fs.readFile(
    Uri.joinPath(context.extensionUri, "browser", "thread.js"),
  );
  const script = URL.createObjectURL(new Blob([new Uint8Array(code)], { type: "text/javascript" }));
  const startThread: Platform["startThread"] = (onEnd) => {
    const worker = new Worker(script);
    worker.addEventListener("error", ({ message }) => onEnd(message));
    return {
      reader: new BrowserMessageReader(worker),
      writer: new BrowserMessageWriter(worker),
      stop: () => worker.terminate(),
    };
  };
  return activateIn({ hasDisk: false, startThread, files: editorFiles, LanguageClient }, context);
}
