import { formatShape } from "tensorspec";
import type { Layer } from "tensorspec/check";
import { type Child, h, styled } from "../dom.js";
import { counted, grouped } from "../figures.js";
import { button, code, hint, table } from "../widgets.js";
import type { Places } from "./places.js";

const MOST_ROWS = 300;
const DEEPEST_INDENT = 5;

const shapesOf = (specs: Layer["inputs"]): Child =>
  specs.length === 0 ? "–" : specs.map(({ shape }) => h("div", {}, code(formatShape(shape))));

export function layerTable(places: Places, layers: readonly Layer[]): Child {
  const rows = layers
    .slice(0, MOST_ROWS)
    .map(({ name, kind, depth, span, inputs, outputs, parameters }) => [
      styled(
        h(
          "div",
          {},
          button(name, () => places.reveal(span), { class: "link" }),
          " ",
          name !== kind && h("small", {}, kind),
        ),
        { "padding-left": `${0.6 * Math.min(depth, DEEPEST_INDENT)}rem` },
      ),
      shapesOf(inputs),
      shapesOf(outputs),
      parameters === null ? "unknown" : grouped(parameters),
    ]);
  return (
    rows.length > 0 && [
      h("h2", {}, "Layers"),
      table("Layers", ["Layer", "Input", "Output", "Parameters"], rows, "layers"),
      layers.length > MOST_ROWS && hint(`And ${counted(layers.length - MOST_ROWS, "more call")}.`),
    ]
  );
}
