// What the editor shows at the end of each line: its types, a link to its broadcast, or that it
// was not checked.

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { type DTypeName, formatShape, formatSpec, type Shape } from "tensorspec";
import type { CheckResult, Span } from "tensorspec/check";
import { h } from "../dom.js";
import { linkToBroadcast, notableBroadcasts } from "./broadcasts.js";

const MOST_TYPES = 3;

type Typed = { dtype?: DTypeName; shape: Shape | null; span: Span };

/** In a loop or a function, one name may take several types. */
function describe(tensors: readonly Typed[]): string {
  const places = new Map<number, string[]>();
  for (const { span, dtype, shape } of tensors)
    places.set(span.start, [
      ...(places.get(span.start) ?? []),
      dtype ? formatSpec({ dtype, shape }) : formatShape(shape),
    ]);
  const texts = Array.from(places.values(), (types) =>
    [...types.slice(0, MOST_TYPES), ...(types.length > MOST_TYPES ? ["…"] : [])].join(" | "),
  );
  return new Set(texts).size === 1 ? String(texts[0]) : texts.join(", ");
}

/** It is put into words only once it scrolls into view. */
class LineNote extends WidgetType {
  readonly tensors: Typed[] = [];
  operands: (Shape | null)[] | undefined;
  isUnchecked = false;

  toDOM(): HTMLElement {
    const { tensors, operands, isUnchecked } = this;
    return h(
      "span",
      { class: "cm-note" },
      tensors.length > 0 && h("span", { class: "cm-type" }, describe(tensors)),
      isUnchecked &&
        h("span", { class: "cm-gap" }, tensors.length > 0 ? "partly checked" : "not checked"),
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
  // A declaration states its type already.
  const isAssigned = ({ span }: Typed) =>
    !/^\s*:\s*\w+\[[^=]*$/.test(doc.sliceString(span.end, doc.lineAt(span.end).to));
  for (const tensor of [
    ...result.values.filter(isAssigned),
    ...result.expressions,
    ...result.shapes,
  ])
    noteAt(tensor.span).tensors.push(tensor);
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
