// All output goes through here, so that text from a file can never be a control code,
// or a command to a CI runner.

import { styleText } from "node:util";
import { toJson } from "./shared/json.js";

export type Style = "bold" | "dim" | "red" | "yellow" | "green" | "cyan";
export type Piece = string | { readonly style: Style; readonly text: string };
export type Line = Piece | readonly Piece[];

// Controls, line breaks, and what reorders the text around it.
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
// GitHub's runner obeys a line that starts with "::", or has "##[" anywhere. Azure's obeys "##vso[".
const STARTS_COMMAND = /^([\s\p{DI}]*):(?=\p{DI}*:)/u;
const HOLDS_COMMAND = /#(?=\p{DI}*#\p{DI}*(vso)?\[)/gu;

export const styled = (style: Style, text: string): Piece => ({ style, text });

export const textOf = (piece: Piece): string => (typeof piece === "string" ? piece : piece.text);

/** One character for one, such as ␛, so that columns stay aligned. */
export function defused(text: string): string {
  return text.replace(UNSAFE, (each) =>
    each < " " ? String.fromCharCode(0x2400 + each.charCodeAt(0)) : "\ufffd",
  );
}

export function isLive(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

export function print(lines: readonly Line[], stream: NodeJS.WriteStream = process.stdout): void {
  const hasColour = isLive(stream) && !process.env.NO_COLOR;
  const render = (piece: Piece) =>
    typeof piece === "string" || !hasColour
      ? defused(textOf(piece))
      : styleText(piece.style, defused(piece.text), { validateStream: false });
  const inert = (line: string) =>
    line.replace(STARTS_COMMAND, "$1\ufffd").replace(HOLDS_COMMAND, "\ufffd");
  stream.write(
    lines.map((line) => `${inert([line].flat().map(render).join("")).trimEnd()}\n`).join(""),
  );
}

export function complain(message: string): void {
  print([[styled("red", "tensorspec: "), message.replace(/\s*\n\s*/g, " ")]], process.stderr);
}

export function printJson(value: unknown): void {
  const escaped = (each: string) =>
    each === "\n" ? each : `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(
    `${toJson(value, 2).replace(UNSAFE, escaped).replace(HOLDS_COMMAND, escaped)}\n`,
  );
}
