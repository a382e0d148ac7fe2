// What an open file holds: its totals, a filter and its tensors, between the parts of its header.

import { storedBytesOf, totalOf } from "../../web/cli/shared/listed.js";
import { fill, h } from "../dom.js";
import { byteSize, counted } from "../figures.js";
import { callout, field, hint, VERBATIM } from "../widgets.js";
import { matching } from "./filter.js";
import { metadata, ports } from "./header.js";
import type { Listed, Opened } from "./messages.js";
import { breakable, inNaturalOrder, Tree } from "./tree.js";

const describe = (tensors: readonly Listed[]): string =>
  [
    counted(tensors.length, "tensor"),
    counted(totalOf(tensors), "parameter"),
    byteSize(totalOf(tensors, storedBytesOf)),
  ].join(", ");

export class Contents {
  readonly element: HTMLElement;
  readonly tensors: readonly Listed[];
  private readonly filter = h("input", {
    ...VERBATIM,
    type: "search",
    placeholder: "such as: layers 3 attn",
    oninput: () => this.draw(),
  });
  private readonly list = h("div");
  private tree: Tree | undefined;
  private chosen: Listed | undefined;

  constructor(
    title: string,
    opened: Opened,
    private readonly onChoose: (tensor: Listed) => void,
  ) {
    const { tensors, undecoded } = opened;
    this.tensors = inNaturalOrder(tensors);
    this.element = h(
      "div",
      {},
      h("h2", { class: "name" }, breakable(title)),
      hint(describe(tensors)),
      undecoded &&
        callout("warning", `These are stored codes and scales, not weights. ${undecoded}`),
      ports(opened),
      tensors.length > 1 && field("Filter by words", this.filter),
      this.list,
      metadata(opened),
    );
  }

  mark(tensor: Listed): void {
    this.chosen = tensor;
    if (!this.tree) this.draw();
    this.tree?.mark(tensor);
  }

  private draw(): void {
    const matches = matching(this.tensors, this.filter.value);
    this.tree = new Tree(matches, this.chosen, this.onChoose);
    fill(
      this.list,
      matches !== this.tensors && hint(`Matching: ${describe(matches)}`),
      matches.length > 0 && this.tree.element,
    );
  }
}
