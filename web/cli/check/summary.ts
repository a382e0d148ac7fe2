// The verdict: how much is wrong, and how much was checked.

import { counted, grouped } from "../shared/words.js";
import { type Line, styled } from "../terminal.js";
import type { CheckedFile, Findings } from "./findings.js";

function coverageOf(files: readonly CheckedFile[]): CheckedFile["coverage"] {
  const total = (key: "lines" | "typed") =>
    files.reduce((sum, { coverage }) => sum + coverage[key], 0);
  return { lines: total("lines"), typed: total("typed") };
}

export const errorsIn = ({ diagnostics }: Findings): number =>
  diagnostics.filter(({ severity }) => severity === "error").length;

export function summaryOf(findings: Findings): Line {
  const { files, diagnostics, refusals } = findings;
  const errors = errorsIn(findings);
  const { lines, typed } = coverageOf(files);
  const isComplete = refusals === 0 && files.every(({ complete }) => complete);
  const summary = [
    `${counted(errors, "error")} and ${counted(diagnostics.length - errors, "warning")} in ${counted(files.length, "file")}.`,
    `Checked ${grouped(typed)} of ${counted(lines, "tensor line")}.`,
    ...(isComplete || typed < lines ? [] : ["Some code was not checked."]),
  ].join(" ");
  return styled(diagnostics.length > 0 ? "bold" : isComplete ? "green" : "yellow", summary);
}

/** Why the coverage is not enough, if it is not. */
export function shortfallOf({ files }: Findings, leastPercent: number): string | undefined {
  // The lines of a file that is past a limit were never counted.
  const uncounted = files.find(
    ({ coverage, notes }) =>
      coverage.lines === 0 && notes.some(({ code }) => code === "limit-exceeded"),
  );
  if (uncounted && leastPercent > 0)
    return `Coverage is not known, since ${uncounted.file} was not checked.`;
  const { lines, typed } = coverageOf(files);
  if (100 * typed >= leastPercent * lines) return undefined;
  const percent = Math.floor((1000 * typed) / lines) / 10;
  return `Coverage is ${percent}%, and --min-coverage asks for ${leastPercent}%.`;
}
