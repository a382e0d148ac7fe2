// Gives the graph to the schemes, in which a Constant node is as good as an initializer.

import { findOnnxWeights } from "../../schemes/onnx.js";
import { withWeights } from "../decoded.js";
import { type Entry, listingOf } from "../tensor-file.js";
import type { Graph } from "./graph.js";

export async function decodedInitializers({ entries, nodes }: Graph): Promise<Entry[]> {
  const all = new Map(entries);
  for (const node of nodes) {
    const constant = await node.constant?.();
    if (constant && !all.has(constant.name)) all.set(constant.name, constant);
  }
  const parts = new Map(Array.from(all, ([name, entry]) => [name, listingOf(entry)]));
  const weights = findOnnxWeights(nodes, parts, new Set(entries.keys()));
  const constants = [...all.keys()].filter((name) => !entries.has(name));
  return withWeights([...all.values()], weights, constants);
}
