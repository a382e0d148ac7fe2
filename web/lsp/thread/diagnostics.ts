import type { Diagnostic, Note, Span } from "tensorspec/check";
import { DiagnosticSeverity } from "vscode-languageserver";
import type { LiveFile } from "#editor";
import type { OwnDiagnostic } from "../protocol.js";
import type { Settings } from "../settings.js";
import { addressOf, type Places } from "./places.js";

export interface PlacedDiagnostic {
  uri: string;
  diagnostic: OwnDiagnostic;
}

interface Presentation {
  /** Where it is shown. */
  span: Span;
  severity: DiagnosticSeverity;
  message: string;
  related: { span: Span; text: string }[];
  mayHaveFix: boolean;
}

function placed(
  places: Places,
  finding: Diagnostic | Note,
  presentation: Presentation,
): PlacedDiagnostic {
  const { code, help } = finding;
  const { span, severity, message, related, mayHaveFix } = presentation;
  const { uri, range } = places.locate(span);
  const diagnostic: OwnDiagnostic = {
    range,
    severity,
    source: "tensorspec",
    code,
    message: places.worded(span, help ? `${message}\n${help}` : message),
    relatedInformation: related.map((each) => ({
      location: places.locate(each.span),
      message: places.worded(each.span, each.text),
    })),
    data: { code, span: finding.span, mayHaveFix },
  };
  return { uri, diagnostic };
}

function presentationOf({
  span,
  severity,
  message,
  labels = [],
  calls = [],
}: Diagnostic): Presentation {
  const callers = calls.toReversed().map((call) => ({ span: call, text: "called from here" }));
  return {
    span,
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    message,
    related: [...labels, ...callers],
    mayHaveFix: true,
  };
}

/** The fault again, at the innermost call that leads to it in each other open file. */
function atOpenCalls(places: Places, fault: Diagnostic): PlacedDiagnostic[] {
  const { span, calls = [], labels = [] } = fault;
  const innermost = new Map(calls.map((call) => [call.file, call]));
  return [...innermost.values()]
    .filter((call) => call.file !== span.file && places.isOpen(call))
    .map((call) =>
      placed(places, fault, {
        ...presentationOf(fault),
        span: call,
        message: `In ${addressOf(span)}: ${fault.message}`,
        related: [{ span, text: "the fault is here" }, ...labels],
      }),
    );
}

/** What was not checked is marked faintly, unless that is all the rest of a script. */
function ofNote(places: Places, note: Note): PlacedDiagnostic {
  const { code, span, message } = note;
  const severity =
    code === "limit-exceeded" ? DiagnosticSeverity.Information : DiagnosticSeverity.Hint;
  const mayHaveFix = code === "needs-input";
  return placed(places, note, { span, severity, message, related: [], mayHaveFix });
}

/** Not all of them lie in the file. */
export function placedDiagnostics(
  file: LiveFile,
  places: Places,
  settings: Settings,
): PlacedDiagnostic[] {
  const { unparsed = [], repeats = [] } = file.forEditor ?? {};
  const isWanted = ({ code }: Diagnostic) =>
    settings.pythonErrors ||
    !(code === "undefined-name" || (code === "syntax" && unparsed.length > 0));
  const faults = file.diagnostics.filter(isWanted);
  const notes = file.notes.filter(({ code, span }) => code !== "assumption" && places.isOpen(span));
  return [
    ...faults.map((fault) => placed(places, fault, presentationOf(fault))),
    ...[...faults, ...repeats.filter(isWanted)].flatMap((fault) => atOpenCalls(places, fault)),
    ...notes.map((note) => ofNote(places, note)),
  ];
}
