// Gives the graph to the schemes, in which a Constant node is as good as an initializer.

import { findOnnxWeights } from "../../schemes/onnx/find.js";
import { withWeights } from "../decoded.js";
import { type Entry, listingOf } from "../tensor-file.js";
import type { Graph } from "./graph.js";

export async function decodedInitializers(graph: Graph): Promise<Entry[]> {
  const { entries, nodes } = graph;
  const all = graph.listsConstants ? entries : new Map([...entries, ...(await graph.constants())]);
  const parts = new Map(Array.from(all, ([name, entry]) => [name, listingOf(entry)]));
  const weights = findOnnxWeights(nodes, parts, new Set(entries.keys()));
  const constants = [...all.keys()].filter((name) => !entries.has(name));
  return withWeights([...all.values()], weights, constants);
}
