// A node of an ONNX graph, as far as it says how its inputs are quantized.

import { unsure } from "../parts.js";
import type { Part } from "../types.js";

export interface OnnxNode {
  readonly operator: string;
  /** One that is left out is "". */
  readonly inputs: readonly string[];
  /** Its attributes that are one integer. */
  readonly integers: ReadonlyMap<string, number>;
}

export type Parts = ReadonlyMap<string, Part>;

/** A node, with the graph's stored tensors. */
export class Use {
  constructor(
    readonly node: OnnxNode,
    readonly parts: Parts,
  ) {}

  /** The input at this place, if it is stored. */
  storedAt(place: number): Part | undefined {
    const name = this.node.inputs[place];
    return name ? this.parts.get(name) : undefined;
  }

  /** A scale or a zero point of these codes. It may be left out, but not computed. */
  termAt(place: number | undefined, codes: Part): Part | undefined {
    const name = place === undefined ? undefined : this.node.inputs[place];
    if (!name) return undefined;
    if (this.parts.has(name)) return this.parts.get(name);
    throw unsure(codes, `depends on ${name}, which the graph computes`);
  }

  integer(name: string, fallback: number): number {
    return this.node.integers.get(name) ?? fallback;
  }
}
