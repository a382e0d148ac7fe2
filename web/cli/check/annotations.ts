// Diagnostics and notes in the terms that CI's formats share.

import type { Diagnostic, Fix, Note, Span } from "tensorspec/check";
import { addressOf, type Findings } from "./findings.js";

export interface Annotation {
  readonly level: "error" | "warning" | "note";
  readonly code: string;
  /** The message, and then its advice. */
  readonly paragraphs: readonly string[];
  readonly span: Span;
  /** The operands, and the calls that led here. */
  readonly related: readonly { span: Span; text: string }[];
  readonly fix: Fix | undefined;
}

function paragraphsOf({ span, message, help }: Diagnostic | Note, fix?: Fix): string[] {
  return [
    // A notebook's lines are not its file's, so only the words can say where it is.
    span.cell === undefined ? message : `${addressOf(span)}: ${message}`,
    ...(help && help !== fix?.description ? [`help: ${help}`] : []),
    ...(fix ? [`fix: ${addressOf(fix.span)}: ${fix.description}`] : []),
  ];
}

function ofDiagnostic(diagnostic: Diagnostic): Annotation {
  const { severity, code, span, labels = [], calls = [], fix } = diagnostic;
  const callers = calls.toReversed().map((call) => ({ span: call, text: "called from here" }));
  const paragraphs = paragraphsOf(diagnostic, fix);
  return { level: severity, code, paragraphs, span, related: [...labels, ...callers], fix };
}

function ofNote(note: Note): Annotation {
  const { code, span } = note;
  return { level: "note", code, paragraphs: paragraphsOf(note), span, related: [], fix: undefined };
}

/** An assumption loses nothing, so it is left out. */
export function annotationsOf({ diagnostics, files }: Findings, isQuiet: boolean): Annotation[] {
  const notes = isQuiet ? [] : files.flatMap((file) => file.notes);
  return [
    ...diagnostics.map(ofDiagnostic),
    ...notes.filter(({ code }) => code !== "assumption").map(ofNote),
  ];
}

/** The line and column just past a span. */
export function endOf(span: Span, findings: Findings): { line: number; column: number } {
  const lines = (findings.textAround(span) ?? "").slice(span.start, span.end).split(/\r\n?|\n/);
  return {
    line: span.line + lines.length - 1,
    column: (lines.length > 1 ? 1 : span.column) + (lines.at(-1)?.length ?? 0),
  };
}
