import { type MessagePort, parentPort } from "node:worker_threads";
import { PortMessageReader, PortMessageWriter } from "vscode-languageserver/node";
import { serveChecks } from "../thread/serve.js";

const port = parentPort as MessagePort;
export const connection = serveChecks({
  reader: new PortMessageReader(port),
  writer: new PortMessageWriter(port),
});
