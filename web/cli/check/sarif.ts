// Findings as a SARIF 2.1.0 log, which code scanning services read.

import type { Fix, Span } from "tensorspec/check";
import { ownVersion } from "../version.js";
import { type Annotation, endOf } from "./annotations.js";
import { addressOf, type Findings } from "./findings.js";

const SCHEMA =
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** In a message, {0} is a placeholder and [text](target) is a link. */
function messageOf(text: string): { text: string } {
  const unlinked = text.includes("](") ? text.replace(/[[\]\\]/g, "\\$&") : text;
  return { text: unlinked.replace(/[{}]/g, "$&$&") };
}

const artifactOf = ({ file = "" }: Span) => ({
  uri: file.split("/").map(encodeURIComponent).join("/"),
});

export function sarifLogOf(annotations: readonly Annotation[], findings: Findings): object {
  const regionOf = (span: Span) => {
    if (span.cell !== undefined) return { startLine: 1 };
    const { line, column } = endOf(span, findings);
    return { startLine: span.line, startColumn: span.column, endLine: line, endColumn: column };
  };
  const locationOf = (span: Span) => ({
    physicalLocation: { artifactLocation: artifactOf(span), region: regionOf(span) },
  });
  const fixOf = ({ span, text, description }: Fix) => ({
    description: messageOf(description),
    artifactChanges: [
      {
        artifactLocation: artifactOf(span),
        replacements: [{ deletedRegion: regionOf(span), insertedContent: { text } }],
      },
    ],
  });
  const results = annotations.map(({ level, code, paragraphs, span, related, fix }) => ({
    ruleId: code,
    level,
    message: messageOf(paragraphs.join("\n")),
    locations: [locationOf(span)],
    relatedLocations: related.map(({ span, text }, id) => ({
      id,
      ...locationOf(span),
      message: messageOf(span.cell === undefined ? text : `${addressOf(span)}: ${text}`),
    })),
    ...(fix && fix.span.cell === undefined && { fixes: [fixOf(fix)] }),
  }));
  const rules = Array.from(new Set(annotations.map(({ code }) => code)), (id) => ({ id }));
  return {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "tensorspec", version: ownVersion(), rules } },
        invocations: [{ executionSuccessful: findings.refusals === 0 }],
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  };
}
