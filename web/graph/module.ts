// The module behind tensorspec/graph, as src/bindings declares it. Types cross in the scratch area.

import instantiate from "wasm/graph.js";
import binary from "wasm/graph.wasm";
import { type Reply, start } from "../wasm/module.js";
import { Scratch, type ScratchExports } from "../wasm/scratch.js";
import type { FullType, SubtypeFailure } from "./types.js";

interface Exports extends ScratchExports {
  parse(text: string): Reply<FullType>;
  find(message: string): Reply<FullType[]>;
  canonical(): Reply<FullType>;
  format(): Reply<string>;
  hash(): bigint;
  isHostMemoryType(): boolean;
  argument(index: number, orAny: boolean): Reply<FullType>;
  isEqual(): boolean;
  isSubtype(covariant: boolean): boolean;
  explainSubtype(): Reply<SubtypeFailure | null>;
  construct(kind: string, id: number): Reply<FullType>;
  specialize(outputCount: number, attributeCount: number): Reply<FullType>;
  checkArgumentCount(variadic: boolean): string;
}

let module: Exports | undefined;
let area: Scratch | undefined;

export function graphCore(): Exports {
  module ??= start<Exports>(instantiate, binary);
  return module;
}

export function graphScratch(): Scratch {
  area ??= new Scratch(graphCore());
  return area;
}
