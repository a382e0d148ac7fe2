// What a file says beside its tensors: a model's inputs and outputs, and metadata.

import { formatSpec } from "tensorspec";
import { type Child, h } from "../dom.js";
import { grouped } from "../figures.js";
import { code, folded } from "../widgets.js";
import type { Opened } from "./messages.js";
import { paged } from "./paged.js";
import { breakable } from "./tree.js";

const PAGE = 500;
const LONGEST_UNFOLDED = 200;
// A language model may have two inputs and two outputs for each layer.
const FEW_PORTS = 8;

function section(title: string, entries: readonly (readonly [string, Child])[], isOpen = false) {
  if (entries.length === 0) return undefined;
  const list = paged(entries, PAGE, ([name, value]) => [h("b", {}, breakable(name)), " ", value]);
  const element = folded(`${title} (${grouped(entries.length)})`, list);
  element.className = "entries";
  element.open = isOpen;
  return element;
}

export function ports({ inputs = [], outputs = [] }: Opened): Child {
  return Object.entries({ Inputs: inputs, Outputs: outputs }).map(([title, list]) =>
    section(
      title,
      list.map((port) => [port.name, code(formatSpec(port))]),
      list.length <= FEW_PORTS,
    ),
  );
}

export function metadata(opened: Opened): Child {
  const shown = (text: string) =>
    text.length > LONGEST_UNFOLDED
      ? folded(`${grouped(text.length)} characters`, h("span", {}, text))
      : h("span", {}, text);
  return section(
    "Metadata",
    opened.metadata.map(([key, text]) => [key, shown(text)]),
  );
}
