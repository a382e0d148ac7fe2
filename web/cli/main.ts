#!/usr/bin/env node

import { check } from "./check.js";
import { EXIT } from "./command.js";
import { convert } from "./convert.js";
import { diff } from "./diff.js";
import { explain } from "./explain.js";
import { inspect } from "./inspect.js";
import { Refusal, reasonOf } from "./refusal.js";
import { complain, type Line, print, printJson } from "./terminal.js";
import { helpFor, overview, readCall } from "./usage.js";
import { ownVersion } from "./version.js";

const COMMANDS = new Map(Object.entries({ check, explain, inspect, diff, convert }));

function tell(lines: Line[]): number {
  print(lines);
  return EXIT.ok;
}

async function main([name, ...args]: string[]): Promise<number> {
  if (name === "help" && args[0]) return main([args[0], "--help"]);
  if (name === "help" || name === "--help" || name === "-h") return tell(overview(COMMANDS));
  if (name === "--version" || name === "-v") return tell([ownVersion()]);
  const command = COMMANDS.get(name ?? "");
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
