// The server, over standard input and output. It ends the process when the editor is done with it.

import { createConnection } from "vscode-languageserver/node";
import { startServer } from "../server.js";
import { nodePlatform } from "./platform.js";

const connection = createConnection(process.stdin, process.stdout);
// The next edit starts afresh, so even a fault of ours is no reason to leave the user without shapes.
process.on("uncaughtException", (error) => connection.console.error(String(error.stack)));
startServer(connection, nodePlatform(new URL("thread.js", import.meta.url)));
