// The work on whole tensors that any thread can do.

import { type Comparison, type Summary, summarizeChunks } from "tensorspec/testing";
import type { Checkpoint } from "../checkpoint.js";
import { type Bounds, compareValues } from "../diff/comparison.js";
import { about } from "../refusal.js";
import { type Listed, nameOf } from "../shared/listed.js";
import type { Advance } from "../shared/read.js";

/** `a` is in the first checkpoint, and `b` in the second. */
export type Job =
  | { readonly kind: "summarize"; readonly a: Listed }
  | { readonly kind: "compare"; readonly a: Listed; readonly b: Listed; readonly bounds: Bounds };

export interface Results {
  summarize: Summary;
  compare: Comparison;
}

export type Result = Results[Job["kind"]];

export function perform(
  job: Job,
  checkpoints: readonly Checkpoint[],
  advance: Advance,
): Promise<Result> {
  const [first, second] = checkpoints as [Checkpoint, Checkpoint];
  if (job.kind === "summarize") return summarizeChunks(first.borrowedChunks(job.a, advance));
  const a = { checkpoint: first, tensor: job.a };
  const b = { checkpoint: second, tensor: job.b };
  return about(`Tensor ${nameOf(job.a)}`, () => compareValues(a, b, job.bounds, advance));
}
