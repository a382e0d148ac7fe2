import { parseShape } from "tensorspec";
import { partsOf } from "../pasted.js";

/** What a visitor pasted into a shape's field. */
export type Pasted =
  | { kind: "shape" }
  | { kind: "shapes"; texts: string[] }
  | { kind: "message"; error: string; program?: string }
  | { kind: "program"; program: string };

// A list in brackets, perhaps inside a call such as torch.Size(…).
const BRACKETED = /[\w.]{1,40}\(\[[^[\]]{0,400}\]\)|\[[^[\]]{0,400}\]|\([^()]{0,400}\)/g;
const ONLY_LINKS = /^(?:[\s,;.&@*+/×-]|\b(?:vs|and|with|x)\b)*$/;

function isShape(text: string): boolean {
  try {
    parseShape(text);
    return true;
  } catch {
    return false;
  }
}

export function classify(text: string): Pasted {
  const start = text.slice(0, 10_000);
  const lists = start.match(BRACKETED) ?? [];
  const outside = start.replace(BRACKETED, " ");
  if (lists.length > 1 && ONLY_LINKS.test(outside)) return { kind: "shapes", texts: lists };
  const { program, error } = partsOf(text);
  if (error) return { kind: "message", error, program };
  // "import torch" would also read as two named sizes.
  if (program && (lists.length === 0 || !isShape(text))) return { kind: "program", program };
  const words = outside.match(/\p{L}[\p{L}._]+/gu)?.length ?? 0;
  const soundsWrong = /error|mismatch|incompatible|expected|cannot|dimension/i.test(outside);
  // Words with spaces between them read as named sizes, but a sentence of them is no shape.
  const isSentence = soundsWrong || (words > 4 && lists.length === 0);
  const hasTypo = words < 3 || /^\s*[\w.]*[[(][^\]):]*$/.test(start);
  const isMessage = isSentence || !(hasTypo || isShape(text));
  return isMessage ? { kind: "message", error: text } : { kind: "shape" };
}
