import { BrowserMessageReader, BrowserMessageWriter } from "vscode-languageserver/browser";
import { serveChecks } from "../../lsp/thread/serve.js";
import { serveWeights } from "../viewer/serve.js";

const scope = self as unknown as Worker;
serveWeights(
  serveChecks({ reader: new BrowserMessageReader(scope), writer: new BrowserMessageWriter(scope) }),
);
