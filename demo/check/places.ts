import type { Fix, Span } from "tensorspec/check";
import type { Child } from "../dom.js";
import { button } from "../widgets.js";

/** How findings lead into the code, whether that is one program or a project. */
export interface Places {
  /** Whether a place needs its file's name. */
  readonly hasSeveralFiles: boolean;
  reveal(span: Span): void;
  apply(fix: Fix): void;
}

/** As in "line 3", or "train.ipynb, cell 2, line 3". */
export function addressOf(places: Places, { file, cell, line }: Span): string {
  return [places.hasSeveralFiles && file, cell && `cell ${cell}`, `line ${line}`]
    .filter(Boolean)
    .join(", ");
}

export function placeLink(places: Places, span: Span, startsSentence = true): Child {
  const address = addressOf(places, span);
  const label =
    startsSentence && !places.hasSeveralFiles
      ? address.replace(/./, (c) => c.toUpperCase())
      : address;
  return button(label, () => places.reveal(span), { class: "link" });
}
