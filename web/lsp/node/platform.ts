import { existsSync, realpathSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { PortMessageReader, PortMessageWriter } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import type { Platform } from "../platform.js";

/** `script` is thread.ts, as it was bundled. */
export const nodePlatform = (script: string | URL): Platform => ({
  hasDisk: true,
  withoutLinks: (uri) =>
    uri.scheme === "file" && existsSync(uri.fsPath) ? URI.file(realpathSync(uri.fsPath)) : uri,
  startThread(onEnd) {
    // Standard output may be the protocol's, so nothing that the thread prints may get there.
    const worker = new Worker(script, { stdout: true });
    worker.on("error", (error) => onEnd(String(error.stack)));
    worker.on("exit", (code) => onEnd(`Its exit code was ${code}.`));
    return {
      reader: new PortMessageReader(worker),
      writer: new PortMessageWriter(worker),
      stop: () => void worker.terminate(),
    };
  },
});
