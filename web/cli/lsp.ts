import type { Command } from "./command.js";
import { complain } from "./terminal.js";

export const lsp: Command = {
  operands: { usage: "", least: 0, most: 0 },
  isServer: true,
  summary: "Serve an editor with each line's shapes, and with errors and fixes",
  details: ["It speaks the Language Server Protocol over standard input and output."],
  options: {
    stdio: { help: "The default, which some editors ask for" },
    clientProcessId: { value: "PID", help: "Exit when that process does" },
  },

  async run() {
    if (process.stdin.isTTY) complain("lsp is for an editor to start. Press Ctrl-C to stop it.");
    await import(new URL("../lsp/main.js", import.meta.url).href);
    // The server ends the process itself.
    return new Promise(() => {});
  },
};
