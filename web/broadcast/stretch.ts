import { addPair } from "../shape/codes.js";
import { plansCore } from "../wasm/plans.js";

/** One fused axis of a tensor's broadcast to a larger shape. */
export interface Run {
  size: number;
  repeats: boolean;
}

/** How `from` stretches to exactly `to`, outermost axis first. Empty if `to` has no elements. */
export function planStretch(from: readonly number[], to: readonly number[]): Run[] {
  const answer = plansCore.ask((core) => core.planStretch(), addPair(plansCore.begin(), from, to));
  const runs: Run[] = [];
  for (let left = answer.number(); left > 0; left--)
    runs.push({ size: answer.number(), repeats: answer.flag() });
  return runs;
}
