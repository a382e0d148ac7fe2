import { connection } from "../../lsp/node/thread.js";
import { serveWeights } from "../viewer/serve.js";

serveWeights(connection);
