// What each expression of a file is, in words.

import type { Span } from "tensorspec/check";
import type { LiveResult, Sighting } from "#editor";
import type { HoverText, Snapshot } from "../protocol.js";
import { addressOf, Places } from "./places.js";

function describe({ type, layer }: Sighting): string[] {
  if (!layer) return [type];
  const { parameters, weights } = layer;
  const count = parameters === null ? "unknown" : parameters.toLocaleString("en");
  return [
    `${type}, with ${count} parameter${parameters === 1 ? "" : "s"}`,
    ...weights.map((weight) => `  ${weight}`),
  ];
}

function remarkOn({ cause, isGuessed }: Sighting, own: Span): string | undefined {
  if (!cause) return isGuessed ? "No script calls this, so its input is a guess." : undefined;
  const { span, message } = cause;
  const isHere = span.file === own.file && span.cell === own.cell && span.line === own.line;
  return isHere ? message : `From ${addressOf(span)}: ${message}`;
}

const distinct = (texts: readonly (string | undefined)[]): string[] =>
  [...new Set(texts)].filter((text) => text !== undefined);

export function hoverTextsIn(result: LiveResult, name: string, snapshot: Snapshot): HoverText[] {
  const places = new Places(snapshot, result.sources);
  const { seen = [], idleCode = [] } =
    result.files.find(({ file }) => file === name)?.forEditor ?? {};
  const at = (span: Span) => ({ uri: places.uriOf(span), start: span.start, end: span.end });
  return [
    ...seen.map(({ span, sightings }) => ({
      ...at(span),
      types: distinct(sightings.map((each) => describe(each).join("\n"))),
      remarks: distinct(sightings.map((each) => remarkOn(each, span))),
    })),
    ...idleCode.map(({ span, function: idle }) => ({
      ...at(span),
      types: [],
      remarks: [
        idle
          ? `No type is known here, since the checker met no call of \`${idle}\`.`
          : "No type is known here, since the checker never got to this line.",
      ],
    })),
  ];
}
