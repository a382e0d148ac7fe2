// The module behind the root entry point, as src/bindings declares it. A parameter called `id`,
// `from` or `to` is a dtype's id; `count` says how many shapes or operands are in the scratch area.

import instantiate from "wasm/root.js";
import binary from "wasm/root.wasm";
import type { BroadcastExplanation, BroadcastPlan } from "../broadcast/types.js";
import type { DTypeName } from "../dtype/types.js";
import type { Shape, TensorSpec } from "../shape/types.js";
import { type Reply, start } from "./module.js";
import { Scratch, type ScratchExports } from "./scratch.js";

/** One fused axis of a broadcast. */
export interface Run {
  size: number;
  repeats: boolean;
}

interface Exports extends ScratchExports {
  isTrainable(id: number, count: number): boolean;
  resultType(count: number, rules: string): Reply<DTypeName>;
  isLosslessCast(from: number, to: number): boolean;

  mergeShapes(): Reply<Shape | null>;
  isCompatibleShape(): Reply<boolean>;
  isShapeSubtype(): Reply<boolean>;
  commonShapeSupertype(): Reply<Shape | null>;
  concatShapes(): Reply<Shape | null>;
  numElements(): Reply<number | null>;
  matchSpecs(count: number): Reply<[string, number][]>;

  _small_sizes(): number;
  _broadcast_small(rank: number, nextRank: number): number;
  broadcastShapes(count: number): Reply<Shape | null>;
  broadcastGradientArgs(): Reply<[number[], number[]]>;
  broadcastPlan(fuse: boolean): Reply<BroadcastPlan>;
  planStretch(): Reply<Run[]>;
  explainBroadcast(count: number): Reply<BroadcastExplanation>;

  stagingAddress(isOutput: boolean): number;
  convertChunk(from: number, to: number, flags: number, length: number): void;
  findOverflow(from: number, to: number, flags: number, length: number): number;
  startSum(id: number): Reply<null>;
  stepSum(): number;

  refuseDTypeName(name: string): Reply<never>;
  dtypeName(id: number, dialect: string): Reply<string | null>;
  dtypeNumber(id: number, dialect: string): Reply<number | null>;
  parseDTypeName(text: string, dialect: string): Reply<DTypeName>;
  parseDTypeNumber(number: number, dialect: string): Reply<DTypeName>;
  parseShape(text: string): Reply<Shape | null>;
  parseSpec(text: string, dialect: string): Reply<TensorSpec>;
  findShapes(text: string): Reply<Shape[]>;
  formatShape(): Reply<string>;
  formatSpec(id: number): Reply<string>;
}

let module: Exports | undefined;
let area: Scratch | undefined;

export function core(): Exports {
  module ??= start<Exports>(instantiate, binary);
  return module;
}

export function scratch(): Scratch {
  area ??= new Scratch(core());
  return area;
}
