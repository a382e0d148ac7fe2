// The table of a file's layers.

import { formatShape } from "tensorspec";
import type { Layer } from "tensorspec/check";
import { byteSize, counted, grouped } from "../shared/words.js";
import { table } from "../tables.js";
import type { Line } from "../terminal.js";
import type { CheckedFile } from "./findings.js";

/** An outermost call, and then the calls within it. */
type Tree = [Layer, ...Layer[]];

function treesOf(layers: readonly Layer[]): Tree[] {
  const trees: Tree[] = [];
  for (const layer of layers) {
    if (layer.depth === 0) trees.push([layer]);
    else trees.at(-1)?.push(layer);
  }
  return trees;
}

const identityOf = ({ name, kind, parameters }: Layer): string => `${name} ${kind} ${parameters}`;

/** A model is listed again only for parts that are new, and a lone layer for more than a new batch. */
function withoutRepeats(trees: readonly Tree[]): Tree[] {
  const models = new Set(trees.filter((tree) => tree.length > 1).map(([top]) => identityOf(top)));
  const listed = new Set<string>();
  return trees.filter((tree) => {
    const [top] = tree;
    const model = identityOf(top);
    const sample = models.has(model)
      ? ""
      : top.inputs.map(({ shape }) => shape?.slice(1)).join(" ");
    const before = listed.size;
    for (const row of tree) listed.add(`${model} ${sample} ${identityOf(row)}`);
    return listed.size > before;
  });
}

function totalOf(subject: string, layers: readonly Layer[]): Line[] {
  const sum = (key: "parameters" | "bytes") =>
    layers.reduce((total, layer) => total + (layer[key] ?? Number.NaN), 0);
  const [parameters, bytes] = [sum("parameters"), sum("bytes")];
  if (parameters === 0) return [];
  if (Number.isNaN(parameters)) return [`Total for ${subject}: unknown`];
  const size = Number.isNaN(bytes) ? "" : `, ${byteSize(bytes)}`;
  return [`Total for ${subject}: ${counted(parameters, "parameter")}${size}`];
}

/** One for each model, since a part of one may also be called by itself. */
function totalsOf(trees: readonly Tree[]): Line[] {
  const tops = (wanted: readonly Tree[]) => [
    ...new Map(wanted.map(([top]) => [identityOf(top), top])).values(),
  ];
  const models = tops(trees.filter((tree) => tree.length > 1));
  const loose = tops(trees.filter((tree) => tree.length === 1));
  return [
    ...models.flatMap((model) => totalOf(model.name, [model])),
    ...totalOf(models.length > 0 ? "the other layers" : "these layers", loose),
  ];
}

export function describeLayers({ file, layers }: CheckedFile): Line[] {
  if (layers.length === 0) return [];
  const shapesOf = (specs: Layer["inputs"]) =>
    specs.map(({ shape }) => formatShape(shape)).join(", ");
  const trees = withoutRepeats(treesOf(layers));
  const rows = trees
    .flat()
    .map(({ name, kind, depth, inputs, outputs, parameters }) => [
      "  ".repeat(depth) + name,
      kind,
      shapesOf(inputs),
      shapesOf(outputs),
      parameters === null ? "unknown" : grouped(parameters),
    ]);
  const head = [`layers of ${file}`, "kind", "input", "output", "parameters"];
  return [...table(head, rows, 4), ...totalsOf(trees), ""];
}
