// What the editor shows at the end of each line: its types, and links to its broadcasts.

import type { Text } from "@codemirror/state";
import { Decoration, type DecorationSet, WidgetType } from "@codemirror/view";
import { formatShape, formatSpec } from "tensorspec";
import type { CheckResult } from "tensorspec/check";
import { h } from "../dom.js";
import { linkTo } from "../link.js";

type Broadcast = CheckResult["broadcasts"][number];

export function linkToBroadcast({ operands }: Broadcast): string {
  return linkTo(
    "broadcast",
    operands.map((shape) => ["shape", formatShape(shape)]),
  );
}

/** The broadcasts in which something stretches. */
export function notableBroadcasts({ broadcasts }: CheckResult): Broadcast[] {
  return broadcasts.filter(({ operands }) => new Set(operands.map(formatShape)).size > 1);
}

class LineNote extends WidgetType {
  readonly types: string[] = [];
  readonly links: string[] = [];

  override eq(other: LineNote): boolean {
    return String([this.types, this.links]) === String([other.types, other.links]);
  }

  toDOM(): HTMLElement {
    // The list under the editor has the same links, within the keyboard's reach.
    const links = this.links.map((href) => h("a", { href, tabindex: -1 }, "broadcast ↗"));
    return h(
      "span",
      { class: "cm-note" },
      h("span", { class: "cm-type" }, [...new Set(this.types)].join(", ")),
      links,
    );
  }
}

export function annotate(result: CheckResult, doc: Text): DecorationSet {
  const notes = new Map<number, LineNote>();
  const noteAt = (offset: number): LineNote => {
    const { to } = doc.lineAt(offset);
    const note = notes.get(to) ?? new LineNote();
    notes.set(to, note);
    return note;
  };
  for (const value of result.values) {
    const isDeclaration = /^\s*:/.test(doc.sliceString(value.span.end, value.span.end + 8));
    if (!isDeclaration) noteAt(value.span.start).types.push(formatSpec(value));
  }
  for (const broadcast of notableBroadcasts(result))
    noteAt(broadcast.span.start).links.push(linkToBroadcast(broadcast));
  return Decoration.set(
    Array.from(notes, ([at, widget]) => Decoration.widget({ widget, side: 1 }).range(at)),
    true,
  );
}
