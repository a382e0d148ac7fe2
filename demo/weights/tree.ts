// Tensors as a tree of their names. A group's rows are made when it is opened, a page at a time.

import { storedBytesOf, totalOf, typeOf } from "../../web/cli/shared/listed.js";
import { type Child, h } from "../dom.js";
import { byteSize, compact, counted } from "../figures.js";
import { button } from "../widgets.js";
import type { Listed } from "./messages.js";
import { paged } from "./paged.js";

const PAGE = 100;
// So few tensors are shown with every group open.
const FEW = 24;

const NATURAL = new Intl.Collator("en", { numeric: true });

export const inNaturalOrder = (tensors: readonly Listed[]): Listed[] =>
  tensors.toSorted((a, b) => NATURAL.compare(a.name, b.name));

/** The tensors by the next part of their names. A last part is a group of one. */
function groupsOf(tensors: readonly Listed[], offset: number): [part: string, members: Listed[]][] {
  const groups = new Map<string, Listed[]>();
  for (const tensor of tensors) {
    const [part = ""] = /^[^./]*[./]?/.exec(tensor.name.slice(offset)) ?? [];
    const members = groups.get(part) ?? [];
    groups.set(part, members);
    members.push(tensor);
  }
  return [...groups];
}

/** How much of their names these all share, in whole parts. */
function sharedLength(tensors: readonly Listed[]): number {
  let shared = tensors[0]?.name ?? "";
  for (const { name } of tensors) while (!name.startsWith(shared)) shared = shared.slice(0, -1);
  return Math.max(shared.lastIndexOf("."), shared.lastIndexOf("/")) + 1;
}

/** A long name may wrap after any of its parts. */
export const breakable = (name: string): Child =>
  name.split(/(?<=[./])/).map((part) => [part, h("wbr")]);

export class Tree {
  readonly element: HTMLElement;
  private readonly leaves = new Map<Listed, HTMLElement>();

  constructor(
    private readonly tensors: readonly Listed[],
    private chosen: Listed | undefined,
    private readonly onChoose: (tensor: Listed) => void,
  ) {
    this.element = h(
      "div",
      { class: "tree", role: "group", "aria-label": "Tensors" },
      this.list(tensors, 0),
    );
  }

  mark(tensor: Listed): void {
    if (this.chosen) this.leaves.get(this.chosen)?.removeAttribute("aria-current");
    this.chosen = tensor;
    this.leaves.get(tensor)?.setAttribute("aria-current", "true");
  }

  private list(tensors: readonly Listed[], offset: number): HTMLElement {
    return paged(groupsOf(tensors, offset), PAGE, ([, members]) =>
      members.length > 1 ? this.group(members, offset) : this.leaf(members[0] as Listed, offset),
    );
  }

  private leaf(tensor: Listed, offset: number): HTMLElement {
    const label = [
      h("b", {}, breakable(tensor.name.slice(offset) || tensor.name || "The array")),
      h("small", {}, typeOf(tensor)),
    ];
    const leaf = button(label, () => this.onChoose(tensor), { class: "leaf", title: tensor.name });
    this.leaves.set(tensor, leaf);
    if (tensor === this.chosen) leaf.setAttribute("aria-current", "true");
    return leaf;
  }

  private group(members: readonly Listed[], offset: number): HTMLElement {
    const end = sharedLength(members);
    const [parameters, bytes] = [totalOf(members), totalOf(members, storedBytesOf)];
    const totals = `${compact(parameters)} · ${byteSize(bytes)}`;
    const summary = h(
      "summary",
      { title: `${counted(members.length, "tensor")}, ${counted(parameters, "parameter")}` },
      h("b", {}, breakable(members[0]?.name.slice(offset, end - 1) ?? "")),
      " ",
      h("small", {}, totals),
    );
    const fillOnce = () =>
      group.open && group.children.length === 1 && group.append(this.list(members, end));
    const group = h("details", { ontoggle: fillOnce }, summary);
    group.open = this.tensors.length <= FEW || members.includes(this.chosen as Listed);
    fillOnce();
    return group;
  }
}
