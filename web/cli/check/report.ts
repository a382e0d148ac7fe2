// Findings, as lines for people.

import { formatSpec } from "tensorspec";
import { type Diagnostic, formatDiagnostic, type Span } from "tensorspec/check";
import type { Call } from "../command.js";
import { grouped } from "../shared/words.js";
import { columns } from "../tables.js";
import { type Line, type Style, styled } from "../terminal.js";
import { addressOf, type CheckedFile, type Findings } from "./findings.js";
import { describeLayers } from "./layers.js";

const MOST_NOTES = 5;
const LONGEST_EXPRESSION = 40;

const isOnSameLine = (a: Span, b: Span): boolean =>
  a.file === b.file && a.cell === b.cell && a.line === b.line;

/** A span's line of source, with its labels under it. */
function excerpt(
  findings: Findings,
  { span, labels }: Pick<Diagnostic, "span" | "labels">,
  colour: Style,
): Line[] {
  const text = findings.textAround(span);
  if (text === undefined) return [];
  const own = labels?.filter((label) => isOnSameLine(label.span, span));
  const bare = { severity: "error", code: "", message: "", span, labels: own } as const;
  const [, source = "", ...underlines] = formatDiagnostic(text, bare).split("\n");
  return [source, ...underlines.map((line) => styled(colour, line))];
}

function describeDiagnostic(findings: Findings, diagnostic: Diagnostic): Line[] {
  const { severity, code, message, help, span, labels = [], calls = [], fix } = diagnostic;
  const colour = severity === "error" ? "red" : "yellow";
  // The excerpt has the labels on its line, and a fix already points to its own place.
  const elsewhere = labels.filter(
    (label) =>
      !isOnSameLine(label.span, span) && addressOf(label.span) !== (fix && addressOf(fix.span)),
  );
  return [
    [styled("bold", `${addressOf(span)}: `), styled(colour, `${severity}[${code}]: `), message],
    ...excerpt(findings, diagnostic, colour),
    ...calls.toReversed().map((call) => styled("dim", `called from ${addressOf(call)}`)),
    ...(help && help !== fix?.description ? [[styled("cyan", "help: "), help]] : []),
    ...(fix ? [[styled("green", "fix: "), `${addressOf(fix.span)}: ${fix.description}`]] : []),
    ...elsewhere.map((label) => styled("dim", `see ${addressOf(label.span)}: ${label.text}`)),
    "",
  ];
}

/** They come with the most costly first. */
function describeNotes({ file, notes }: CheckedFile): Line[] {
  const more = notes.length - MOST_NOTES;
  return [
    ...notes.slice(0, MOST_NOTES).map(({ code, span, message, help }) => {
      const advice = code === "needs-input" ? help : undefined;
      return styled("dim", `${addressOf(span)}: note: ${message} ${advice ?? ""}`);
    }),
    ...(more > 0 ? [styled("dim", `${file}: --json lists ${grouped(more)} more.`)] : []),
    ...(notes.length > 0 ? [""] : []),
  ];
}

function describeTypes(findings: Findings, { values, expressions }: CheckedFile): Line[] {
  const order = (a: Span, b: Span) => (a.cell ?? 0) - (b.cell ?? 0) || a.start - b.start;
  const rows = [...values, ...expressions]
    .sort((a, b) => order(a.span, b.span))
    .map(({ span, dtype, shape }) => {
      const text = findings.textAround(span) ?? "";
      const code = text.slice(span.start, span.end).replace(/\s+/g, " ");
      const shown =
        code.length > LONGEST_EXPRESSION ? `${code.slice(0, LONGEST_EXPRESSION - 1)}…` : code;
      return [styled("dim", addressOf(span)), shown, styled("green", formatSpec({ dtype, shape }))];
    });
  return rows.length > 0 ? [...columns(rows), ""] : [];
}

export function describeFindings(findings: Findings, options: Call["options"]): Line[] {
  const { files } = findings;
  const lacksLayers = options.layers && files.every(({ layers }) => layers.length === 0);
  const place = files.length === 1 ? files[0]?.file : "these files";
  return [
    ...(lacksLayers ? [`No call of a layer was found in ${place}.`, ""] : []),
    ...files.flatMap((file) => [
      ...(options.types ? describeTypes(findings, file) : []),
      ...(options.layers ? describeLayers(file) : []),
      ...file.diagnostics.flatMap((diagnostic) => describeDiagnostic(findings, diagnostic)),
      ...(options.quiet ? [] : describeNotes(file)),
    ]),
  ];
}
