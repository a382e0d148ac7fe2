// Weights that the caller gives beside a script, and the verdict on them.

import { TensorSpecError } from "../base/error.js";
import type { Span } from "../check/types.js";
import { openTensors } from "../files/open.js";
import { originOf } from "../files/tensor-file.js";
import { checkpointLiteral, MOST_TENSORS } from "./data/checkpoint.js";
import type { ProjectOptions, ProjectResult, WeightsFit } from "./types.js";

/** The core lists its verdict under the model's file. After "fits" come the keys, a line each. */
export type FileWithVerdict = ProjectResult["files"][number] & {
  weights?: { verdict: string; model: string; span: Span };
};

const refusal = (problem: string, help?: string) =>
  new TensorSpecError("invalid-argument", problem, help);

/** Gives the answer to the core's question about them. */
export async function readWeights(
  source: unknown,
  entries: readonly string[],
  signal?: AbortSignal,
): Promise<string> {
  if (entries.length !== 1)
    throw refusal(
      `Weights are compared with one script, but there are ${entries.length}.`,
      "Name the one that builds the model.",
    );
  const file = await openTensors(source as NonNullable<ProjectOptions["weights"]>, { signal });
  if (file.format !== "torch" && file.format !== "safetensors")
    throw refusal(`The weights must be PyTorch's or safetensors, but these are ${file.format}.`);
  if (originOf(file).isShard)
    throw refusal("The weights are only one shard of several.", "Name their folder.");
  if (file.tensors.length === 0) throw refusal("The file of weights holds no tensor.");
  const literal = checkpointLiteral(file);
  if (literal) return literal;
  throw new TensorSpecError(
    "limit-exceeded",
    `The weights are over the limit of ${MOST_TENSORS} tensors.`,
  );
}

function whyNoVerdict(files: readonly FileWithVerdict[], entry: string): TensorSpecError {
  const stop = files.flatMap(({ notes }) => notes).find(({ code }) => code === "limit-exceeded");
  if (stop)
    return new TensorSpecError("limit-exceeded", `The weights were not compared. ${stop.message}`);
  const error = files.flatMap(({ diagnostics }) => diagnostics).find((d) => d.severity === "error");
  return refusal(
    `The weights were not compared, since no PyTorch model was found in ${entry}.`,
    error
      ? `${error.span.file} has an error in line ${error.span.line}. ${error.message}`
      : "If its class needs arguments, add a line that builds it.",
  );
}

/** Takes the verdict out of the files' findings. */
export function takeVerdict(files: readonly FileWithVerdict[], entry: string): WeightsFit {
  const owner = files.find((each) => each.weights);
  if (!owner?.weights) throw whyNoVerdict(files, entry);
  const { model, span } = owner.weights;
  const [verdict, ...keys] = owner.weights.verdict.split("\n");
  delete owner.weights;
  return { verdict: verdict as WeightsFit["verdict"], model, span, keys };
}
