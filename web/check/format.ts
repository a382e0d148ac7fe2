import { readArray, readCount, readObject, readString } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import type { Diagnostic } from "./types.js";

interface Mark {
  start: number;
  end: number;
  text: string;
}

// How much of a long line is shown on each side of the fault.
const CONTEXT = 100;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

/** The columns that text takes in a terminal. */
function widthOf(text: string): number {
  return [...text.replace(/[\p{Mn}\p{Cf}]/gu, "").replace(WIDE, "  ")].length;
}

function readMark(span: unknown, text: string, source: string): Mark {
  const fields = readObject(span, "A span");
  const [start, end] = [
    readCount(fields.start, "A span's start"),
    readCount(fields.end, "A span's end"),
  ];
  if (start <= end && end <= source.length) return { start, end, text };
  throw new TensorSpecError(
    "invalid-argument",
    `The span from ${start} to ${end} is not within this source.`,
  );
}

/**
 * A diagnostic as text for a terminal, with its line of source and each operand's type.
 *
 * @example
 * ```ts
 * const source = "x: int32[3]\ny = tf.sqrt(x)";
 * formatDiagnostic(source, check(source).diagnostics[0]).split("\n")[2]; // "  |             ^ int32[3]"
 * ```
 */
export function formatDiagnostic(source: string, diagnostic: Diagnostic): string {
  readString(source, "The source");
  const {
    severity,
    code,
    message,
    help,
    span,
    labels = [],
  } = readObject(diagnostic, "The diagnostic");
  const whole = readMark(span, "", source);
  const before = source.slice(0, whole.start).split(/\r\n|\r|\n/);
  const lineStart = whole.start - (before.at(-1) ?? "").slice(-CONTEXT).length;
  const rest = source.slice(whole.start, Math.min(whole.end, whole.start + CONTEXT) + CONTEXT);
  const lineEnd = whole.start + rest.search(/[\r\n]|$/);

  const operands = Array.from(readArray(labels, "labels"), (label) => {
    const fields = readObject(label, "A label");
    return readMark(fields.span, readString(fields.text, "A label's text"), source);
  }).filter(({ start }) => start >= lineStart && start < lineEnd);
  const shown = (start: number, end: number) =>
    source
      .slice(start, Math.min(end, lineEnd))
      .replace(/\t/g, "    ")
      .replace(/\uFEFF/g, "");
  const gutter = " ".repeat(String(before.length).length);
  const underline = ({ start, end, text }: Mark) =>
    `${gutter} | ${" ".repeat(widthOf(shown(lineStart, start)))}${"^".repeat(widthOf(shown(start, end)) || 1)} ${text}`.trimEnd();

  return [
    `${readString(severity, "severity")}[${readString(code, "code")}]: ${readString(message, "message")}`,
    `${before.length} | ${shown(lineStart, lineEnd)}`,
    ...(operands.length > 0 ? operands : [whole]).map(underline),
    ...(help === undefined ? [] : [`help: ${readString(help, "help")}`]),
  ].join("\n");
}
