// One hint at the end of each line, with the types of the line's tensors.

import { typesByLine } from "tensorspec/check";
import { type InlayHint, InlayHintKind } from "vscode-languageserver";
import type { LiveFile } from "#editor";
import type { Places } from "./places.js";

const LONGEST_LABEL = 60;

/** It ends after a whole type, if even one fits. */
function shortened(text: string): string {
  if (text.length <= LONGEST_LABEL) return text;
  const start = text.slice(0, LONGEST_LABEL - 1);
  return `${/^.*\](?:,| \|) /.exec(start)?.[0] ?? start}…`;
}

export function hintsOf(file: LiveFile, places: Places): { uri: string; hint: InlayHint }[] {
  return typesByLine(file, (span) => places.documentOf(span).getText()).map(({ span, text }) => {
    const document = places.documentOf(span);
    const { line } = document.positionAt(span.start);
    const label = shortened(text);
    const hint: InlayHint = {
      position: document.getLineRange(line).end,
      label,
      kind: InlayHintKind.Type,
      paddingLeft: true,
      ...(label !== text && { tooltip: text }),
    };
    return { uri: document.uri, hint };
  });
}
