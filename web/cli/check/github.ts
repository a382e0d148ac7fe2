// Findings as GitHub Actions' workflow commands, which it shows beside the code.

import path from "node:path";
import { defused } from "../terminal.js";
import { type Annotation, endOf } from "./annotations.js";
import { addressOf, type Findings } from "./findings.js";
import { withSlashes } from "./targets.js";

const asMessage = (text: string): string => defused(text).replaceAll("%", "%25");

const asProperty = (value: string | number): string =>
  asMessage(String(value)).replaceAll(":", "%3A").replaceAll(",", "%2C");

export function workflowCommandFor(annotation: Annotation, findings: Findings): string {
  const { level, code, paragraphs, span, related } = annotation;
  const end = endOf(span, findings);
  const properties = {
    title: `tensorspec (${code})`,
    // A step may run in a subfolder, but GitHub looks for the file from the repository's root.
    file: withSlashes(path.relative(process.env.GITHUB_WORKSPACE || ".", span.file ?? "")),
    ...(span.cell === undefined && {
      line: span.line,
      endLine: end.line,
      // It takes columns only within one line.
      ...(end.line === span.line && { col: span.column, endColumn: end.column }),
    }),
  };
  const list = Object.entries(properties).map(([key, value]) => `${key}=${asProperty(value)}`);
  const lines = [...paragraphs, ...related.map((each) => `${addressOf(each.span)}: ${each.text}`)];
  return `::${level === "note" ? "notice" : level} ${list.join(",")}::${lines.map(asMessage).join("%0A")}`;
}
