#!/usr/bin/env node

import { type Command, EXIT } from "./command.js";
import { Refusal, reasonOf } from "./refusal.js";
import { complain, type Line, print, printJson } from "./terminal.js";
import { helpFor, overview, readCall } from "./usage.js";
import { ownVersion } from "./version.js";

// Each is loaded only when it is called, since the checker alone would double the time to start.
const COMMANDS = new Map<string, () => Promise<Command>>([
  ["check", async () => (await import("./check.js")).check],
  ["explain", async () => (await import("./explain.js")).explain],
  ["inspect", async () => (await import("./inspect.js")).inspect],
  ["diff", async () => (await import("./diff.js")).diff],
  ["convert", async () => (await import("./convert.js")).convert],
  ["lsp", async () => (await import("./lsp.js")).lsp],
]);

async function allCommands(): Promise<Map<string, Command>> {
  const commands = new Map<string, Command>();
  for (const [name, load] of COMMANDS) commands.set(name, await load());
  return commands;
}

function tell(lines: Line[]): number {
  print(lines);
  return EXIT.ok;
}

async function main([name, ...args]: string[]): Promise<number> {
  if (name === "help" && args[0]) return main([args[0], "--help"]);
  if (name === "help" || name === "--help" || name === "-h")
    return tell(overview(await allCommands()));
  if (name === "--version" || name === "-v") return tell([ownVersion()]);
  const command = await COMMANDS.get(name ?? "")?.();
  if (!name || !command) {
    const problem = name ? `There is no command "${name}".` : "A command is needed.";
    throw new Refusal(`${problem} Choose ${[...COMMANDS.keys()].join(", ")} or --help.`);
  }
  const call = readCall(name, command, args);
  if (call.options.help) return tell(helpFor(name, command));
  const { status, lines, json, runnerCommands = [] } = await command.run(call);
  process.stdout.write(runnerCommands.map((each) => `${each}\n`).join(""));
  if (call.options.json || !lines) printJson(json);
  else print(lines);
  return status;
}

function fail(error: unknown): void {
  complain(reasonOf(error));
  process.exitCode = EXIT.refused;
}

// A reader that has seen enough, as `head` does, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || fail(error));
process.stderr.on("error", () => {});
main(process.argv.slice(2)).then((status) => {
  process.exitCode ??= status;
}, fail);
