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
const LINE_END = /\r\n|\r|\n/;

/** Shows as symbols, such as ␛, whatever a terminal would obey. */
const visible = (text: string): string =>
  text
    .replace(/[^ -\uffff]/g, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)))
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, "\ufffd");

/** The columns that text takes in a terminal. */
function widthOf(text: string): number {
  return [
    ...visible(text)
      .replace(/[\p{Mn}\p{Cf}]/gu, "")
      .replace(WIDE, "  "),
  ].length;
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

/** "line 3", or in a project, "model.py, line 3". */
function addressOf({ file, cell, line }: Record<string, unknown>): string {
  return [
    ...(file === undefined ? [] : [readString(file, "A span's file")]),
    ...(cell === undefined ? [] : [`cell ${readCount(cell, "A span's cell")}`]),
    `line ${readCount(line, "line")}`,
  ].join(", ");
}

/**
 * A diagnostic as text for a terminal, with its line of source, each operand's type, and the other
 * lines where the sizes were set.
 * Control characters are shown as symbols. In a project, `source` is the text of the span's file or cell.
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
  const { line, file, cell } = readObject(span, "A span");
  // Counting lines takes as long as the source is, so only a span made by hand pays for it.
  const number = readCount(line ?? source.slice(0, whole.start).split(LINE_END).length, "line");
  const before = source.slice(Math.max(whole.start - CONTEXT, 0), whole.start).split(LINE_END);
  const lineStart = whole.start - (before.at(-1) ?? "").length;
  const rest = source.slice(whole.start, Math.min(whole.end, whole.start + CONTEXT) + CONTEXT);
  const lineEnd = whole.start + rest.search(/[\r\n]|$/);

  const operands: Mark[] = [];
  const elsewhere: string[] = [];
  for (const each of readArray(labels, "labels")) {
    const label = readObject(each, "A label");
    const place = readObject(label.span, "A span");
    const text = readString(label.text, "A label's text");
    const mark = place.file === file && place.cell === cell && readMark(place, text, source);
    if (mark && mark.start >= lineStart && mark.start < lineEnd) operands.push(mark);
    else if (place.line !== undefined) elsewhere.push(`see ${addressOf(place)}: ${text}`);
  }
  const shown = (start: number, end: number) =>
    source
      .slice(start, Math.min(end, lineEnd))
      .replace(/\t/g, "    ")
      .replace(/\uFEFF/g, "");
  const gutter = " ".repeat(String(number).length);
  const underline = ({ start, end, text }: Mark) =>
    `${gutter} | ${" ".repeat(widthOf(shown(lineStart, start)))}${"^".repeat(widthOf(shown(start, end)) || 1)} ${text}`.trimEnd();

  return [
    `${readString(severity, "severity")}[${readString(code, "code")}]: ${readString(message, "message")}`,
    `${number} | ${shown(lineStart, lineEnd)}`,
    ...(operands.length > 0 ? operands : [whole]).map(underline),
    ...(help === undefined ? [] : [`help: ${readString(help, "help")}`]),
    ...elsewhere,
  ]
    .map(visible)
    .join("\n");
}
