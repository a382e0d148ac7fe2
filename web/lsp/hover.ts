import { type Hover, type MarkupContent, MarkupKind, type Position } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { HoverText } from "./protocol.js";

/** A sentence may quote any of the user's text, and none of that may become a link or an image. */
function escaped(sentence: string): string {
  const parts = sentence.replace(/\s+/g, " ").split("`");
  return parts
    .map((part, i) =>
      i % 2 === 1 && i + 1 < parts.length && part
        ? `\`${part}\``
        : part.replace(/[!-/:-@[-`{-~]/g, "\\$&"),
    )
    .join("");
}

function markupOf({ types, remarks }: HoverText, kind: MarkupKind): MarkupContent {
  const code = types.join("\n");
  if (kind === MarkupKind.PlainText)
    return { kind, value: [code, ...remarks].filter(Boolean).join("\n\n") };
  // A type starts its line with a name or a bracket, so it can't close the fence.
  const block = code && `\`\`\`python\n${code}\n\`\`\``;
  return { kind, value: [block, ...remarks.map(escaped)].filter(Boolean).join("\n\n") };
}

/** Of the innermost expression at a position. */
export function hoverAt(
  document: TextDocument,
  position: Position,
  texts: readonly HoverText[],
  kind: MarkupKind,
): Hover | null {
  const offset = document.offsetAt(position);
  const [text] = texts
    .filter(({ uri, start, end }) => uri === document.uri && start <= offset && offset < end)
    .sort((a, b) => a.end - a.start - (b.end - b.start));
  if (!text) return null;
  const range = {
    start: document.positionAt(text.start),
    end: document.positionAt(text.end),
  };
  return { contents: markupOf(text, kind), range };
}
