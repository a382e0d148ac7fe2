// What an open file holds: its totals, a filter, its tensors and its metadata.

import { fill, h } from "../dom.js";
import { byteSize, counted, grouped } from "../figures.js";
import { callout, facts, field, folded, hint, VERBATIM } from "../widgets.js";
import type { Listed, Opened } from "./messages.js";
import { inNaturalOrder, Tree, totalsOf } from "./tree.js";

function describe(tensors: readonly Listed[]): string {
  const { parameters, bytes } = totalsOf(tensors);
  return `${counted(tensors.length, "tensor")}, ${counted(parameters, "parameter")}, ${byteSize(bytes)}`;
}

/** A number matches only a whole number, also at the end of a path such as "blk.1". */
function has({ name, quantization, dtype, blockFormat }: Listed, word: string): boolean {
  if (/^\d+$/.test(word)) return name.split(/\D+/).includes(word);
  const [, ...rests] = `${name} ${quantization?.scheme ?? dtype ?? blockFormat ?? ""}`
    .toLowerCase()
    .split(word);
  return rests.some((rest) => !(/\.\d+$/.test(word) && /^\d/.test(rest)));
}

/** Every word has to be in the name or the type. */
function matching(tensors: readonly Listed[], query: string): readonly Listed[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return tensors;
  return tensors.filter((tensor) => words.every((word) => has(tensor, word)));
}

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
    { tensors, metadata, undecoded }: Opened,
    private readonly onChoose: (tensor: Listed) => void,
  ) {
    this.tensors = inNaturalOrder(tensors);
    this.element = h(
      "div",
      {},
      h("h2", { class: "name" }, title),
      hint(describe(tensors)),
      undecoded &&
        callout("warning", `These are stored codes and scales, not weights. ${undecoded}`),
      tensors.length > 1 && field("Filter by words", this.filter),
      this.list,
      metadata.length > 0 && folded(`Metadata (${grouped(metadata.length)})`, facts(metadata)),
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
