// The viewer's half in the thread.

import { openTensors } from "tensorspec/files";
import type { MessageConnection } from "vscode-languageserver";
import { serve } from "../../../demo/weights/service.js";
import { READ } from "../../lsp/protocol.js";
import { ANSWER, ASK, type Source } from "./protocol.js";

// The editor gives a file only whole.
const LARGEST_MB = 1000;

export function serveWeights(connection: MessageConnection): void {
  async function bytesAt(uri: string): Promise<Uint8Array> {
    const bytes = await connection.sendRequest(READ, { uri, mostBytes: LARGEST_MB * 1e6 });
    if (bytes) return bytes;
    throw new Error(
      `The editor cannot read this file, or it is over the limit of ${LARGEST_MB} MB.`,
    );
  }

  serve<Source>(
    {
      post: (answer) => void connection.sendNotification(ANSWER, answer),
      listen: (receive) => void connection.onNotification(ASK, receive),
    },
    async (source, options) =>
      openTensors("path" in source ? source.path : await bytesAt(source.uri), options),
  );
}
