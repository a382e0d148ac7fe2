// What the editor shows at the end of each line: its types, a link to its broadcast, or that it
// was not checked.

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Shape } from "tensorspec";
import { type CheckResult, type Span, typesByLine } from "tensorspec/check";
import { h } from "../dom.js";
import { linkToBroadcast, notableBroadcasts } from "./broadcasts.js";

class LineNote extends WidgetType {
  types: string | undefined;
  operands: (Shape | null)[] | undefined;
  isUnchecked = false;

  toDOM(): HTMLElement {
    const { types, operands, isUnchecked } = this;
    return h(
      "span",
      { class: "cm-note" },
      types && h("span", { class: "cm-type" }, types),
      isUnchecked && h("span", { class: "cm-gap" }, types ? "partly checked" : "not checked"),
      // The list beside the editor has the same links, within the keyboard's reach.
      operands && h("a", { href: linkToBroadcast(operands), tabindex: -1 }, "broadcast ↗"),
    );
  }
}

function annotate(result: CheckResult, doc: Text): DecorationSet {
  const notes = new Map<number, LineNote>();
  const noteAt = ({ start }: Span): LineNote => {
    const { to } = doc.lineAt(Math.min(start, doc.length));
    const note = notes.get(to) ?? new LineNote();
    notes.set(to, note);
    return note;
  };
  const source = doc.toString();
  for (const { span, text } of typesByLine(result, () => source)) noteAt(span).types = text;
  for (const { span, operands } of notableBroadcasts(result)) noteAt(span).operands ??= operands;
  for (const span of result.untyped) noteAt(span).isUnchecked = true;
  return Decoration.set(
    Array.from(notes, ([at, widget]) => Decoration.widget({ widget, side: 1 }).range(at)),
    true,
  );
}

export const setResult = StateEffect.define<CheckResult | undefined>();

/** While a check is under way, the last one's notes stay at the ends of their lines. */
export const annotations = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(notes, { effects, changes, newDoc }) {
    const effect = effects.find((each) => each.is(setResult));
    if (!effect) return notes.map(changes);
    return effect.value ? annotate(effect.value, newDoc) : Decoration.none;
  },
  provide: (self) => EditorView.decorations.from(self),
});
