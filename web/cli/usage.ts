// Reads a command's arguments, and writes its help, from one description of it.

import { parseArgs } from "node:util";
import type { Call, Command, Option } from "./command.js";
import { Refusal } from "./refusal.js";
import { columns } from "./tables.js";
import { type Line, styled } from "./terminal.js";

const EXIT_CODES =
  "It exits with 0 when all is well, 1 for findings, and 2 for a bad call or file.";

const optionsOf = ({ options, isServer }: Command): Record<string, Option> => ({
  ...options,
  ...(!isServer && { json: { help: "Print the answer as JSON" } }),
  help: { help: "Show this help" },
});

const callOf = (name: string, { operands }: Command): string => `${name} ${operands.usage}`.trim();

export function readCall(name: string, command: Command, args: string[]): Call {
  const refuse = (problem: string) => new Refusal(`${problem} See tensorspec ${name} --help.`);
  const known = new Map(Object.entries(optionsOf(command)));
  const options = Object.fromEntries(
    Array.from(known, ([key, { value }]) => [
      key,
      { type: value ? "string" : "boolean", ...(key === "help" && { short: "h" }) } as const,
    ]),
  );
  // Its own messages run to several sentences, so the tokens are checked here.
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const lists: Record<string, string[]> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const option = known.get(token.name);
    if (!option) throw refuse(`${name} has no option ${token.rawName}.`);
    if (!option.value && token.value !== undefined)
      throw refuse(`${token.rawName} takes no value.`);
    if (option.value && (token.value ?? "--").startsWith("--"))
      throw refuse(`${token.rawName} needs a value.`);
    if (option.mayRepeat) lists[token.name] = [...(lists[token.name] ?? []), token.value ?? ""];
  }
  const terminator = tokens.find(({ kind }) => kind === "option-terminator");
  const passedOn = command.passesOn && terminator ? args.slice(terminator.index + 1) : undefined;
  const operands = positionals.slice(0, positionals.length - (passedOn?.length ?? 0));
  const { least, most } = command.operands;
  if (!values.help && (operands.length < least || operands.length > most))
    throw refuse(
      `Too ${operands.length < least ? "few" : "many"} arguments: it is ${callOf(name, command)}.`,
    );
  return { operands, options: values, lists, passedOn };
}

export function helpFor(name: string, command: Command): Line[] {
  const options = Object.entries(optionsOf(command)).map(([key, { value = "", help }]) => [
    styled("cyan", `  --${key} ${value}`),
    help,
  ]);
  const rest = command.passesOn ? ` [-- ${command.passesOn}]` : "";
  return [
    [styled("bold", "Usage: "), `tensorspec ${callOf(name, command)} [options]${rest}`],
    "",
    `${command.summary}.`,
    ...command.details,
    "",
    ...columns(options),
    ...(command.isServer ? [] : ["", EXIT_CODES]),
  ];
}

export function overview(commands: ReadonlyMap<string, Command>): Line[] {
  const rows = Array.from(commands, ([name, command]) => [
    styled("cyan", `  ${callOf(name, command)}`),
    command.summary,
  ]);
  return [
    [styled("bold", "Usage: "), "tensorspec COMMAND [options]"],
    "",
    ...columns(rows),
    "",
    "Each command has --help, and all but lsp have --json. tensorspec --version gives the version.",
    EXIT_CODES,
  ];
}
