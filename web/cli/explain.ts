import { formatShape } from "tensorspec";
import { type ErrorExplanation, explainError } from "tensorspec/check";
import { decodeText } from "tensorspec/project";
import { type Command, EXIT } from "./command.js";
import { labelOf, readBytes, STANDARD_INPUT } from "./input.js";
import { Refusal } from "./refusal.js";
import { isLive, type Line, print, styled } from "./terminal.js";

const REACH = 100_000;

/** A log may be longer than the library reads, so this keeps the text around its last error. */
function aroundLastError(log: string): string {
  const last = Math.max(log.lastIndexOf("Error"), log.lastIndexOf("Exception"));
  return last < 0 ? log.slice(-REACH) : log.slice(Math.max(last - REACH, 0), last + REACH);
}

function describe({ operation, shapes, explanation, fixes }: ErrorExplanation): Line[] {
  return [
    [styled("red", `${operation}: `), explanation],
    ...(shapes.length > 0
      ? [[styled("dim", "shapes: "), shapes.map(formatShape).join(" and ")]]
      : []),
    ...(fixes.length > 0 ? ["", styled("bold", "What to do:")] : []),
    ...fixes.map(({ description }, i) => `  ${i + 1}. ${description}`),
  ];
}

export const explain: Command = {
  operands: { usage: "[FILE]", least: 0, most: 1 },
  summary: "Explain a shape or dtype error, or a whole traceback",
  details: [
    "With no file, it reads standard input:",
    "",
    "  python train.py 2>&1 | tensorspec explain",
  ],
  options: {},

  async run({ operands: [path = STANDARD_INPUT] }) {
    if (/Error: /.test(path))
      throw new Refusal("explain takes a file's name. Send a message to its standard input.");
    if (path === STANDARD_INPUT && process.stdin.isTTY && isLive(process.stderr))
      print(["Paste the error, and then press Ctrl-D."], process.stderr);
    const log = decodeText(await readBytes(path), labelOf(path));
    const answer = explainError(aroundLastError(log));
    return answer
      ? { status: EXIT.ok, json: answer, lines: describe(answer) }
      : {
          status: EXIT.findings,
          json: null,
          lines: ["No shape or dtype error was recognized in this text."],
        };
  },
};
