// Once every scheme has taken its tensors, none of the rest may be codes or their scales. No header
// says so, but every library names the scales after the codes, or puts them in the same module.

import { describe, isNarrowFloat, mayBeCodes, misfit, splitName, unsure } from "./parts.js";
import type { Part, Weight } from "./types.js";

// As in weight_scale_inv, qscale_weight, weights_scaling_factor, scales, SCB and absmax.
const SCALE_WORD = /(s?_)?q?(scal(e[rs]?|ing_factor)(_inv|_\d+)?|absmax|scb)(?![a-z])_?/i;
const WEIGHT_WORD = /weight|kernel|blocks|codes|packed|quant|^[qw]\d*$/i;
const ONLY_EVER_CODES = /^(qweight|qzeros|weight_packed)$|bitsandbytes__/;
// What else may change a weight: smoothing, a rotation, a low-rank part, another order.
const ADJUSTMENT = /scal|zero|offset|shift|smooth|quant|lora|perm|rot|hadamard|idx|^weight_/i;
const OF_ACTIVATIONS = /(^|_)(input|output|act|activations?|[qkv]|kv|prob)(_|$)/;
const MOST_ADDED_WORDS = 4;

/** Other integers are as often masks, ids or pixels, so their name has to say that they are weights. */
export const looksLikeCodes = (part: Part): boolean =>
  isNarrowFloat(part) || part.dtype === "int8" || WEIGHT_WORD.test(splitName(part.name)[1]);

/** The names that a scale may be named after: "a" and "a.weight", for "a.weight._scale". */
function stemsOf(name: string): string[] {
  return Array.from(name.matchAll(/[._/]+/g), ({ index }) => name.slice(0, index)).slice(
    -MOST_ADDED_WORDS,
  );
}

/** The module, and then what a scale may call these codes: some of their name's words, or nothing. */
function keysOf(codes: Part): string[] {
  const [module, last] = splitName(codes.name);
  const cuts = Array.from(last.matchAll(/_/g), ({ index }) => index);
  const starts = cuts
    .slice(-MOST_ADDED_WORDS)
    .flatMap((cut) => [last.slice(0, cut), last.slice(0, cut + 1)]);
  const ends = cuts.slice(0, MOST_ADDED_WORDS).map((cut) => last.slice(cut + 1));
  const owners = [last, ...starts, ...ends];
  if (last.includes("weight")) owners.push("weight");
  return [...owners, ...(looksLikeCodes(codes) ? [""] : [])].map((owner) => module + owner);
}

function refuseSeparateScales(parts: readonly Part[]): void {
  const candidates = parts.filter(mayBeCodes);
  const byName = new Map(candidates.map((codes) => [codes.name, codes]));
  const byKey = new Map(
    candidates
      .filter(({ name }) => !SCALE_WORD.test(splitName(name)[1]))
      .flatMap((codes) => keysOf(codes).map((key) => [key, codes] as const)),
  );
  for (const scale of parts) {
    const [module, last] = splitName(scale.name);
    if (!SCALE_WORD.test(last)) continue;
    // What is left says whose scale it is, so logit_scale is not that of a mask beside it.
    const owner = module + last.replace(SCALE_WORD, "");
    const codes =
      stemsOf(scale.name)
        .map((stem) => byName.get(stem))
        .find(Boolean) ?? byKey.get(owner);
    if (codes) throw misfit(codes, scale);
  }
}

/** An FP8 `weight` that no scheme took may be plain, but not if such a tensor lies beside it. */
function refuseAdjustments(parts: readonly Part[], decoded: readonly Weight[]): void {
  const plain = parts.filter((part) => isNarrowFloat(part) && splitName(part.name)[1] === "weight");
  const weights = [...decoded, ...plain];
  const byModule = new Map(weights.map((weight) => [splitName(weight.name)[0], weight]));
  const byName = new Map(weights.map((weight) => [`${weight.name}.`, weight]));
  for (const part of parts) {
    const [module, last] = splitName(part.name);
    const weight = byName.get(module) ?? byModule.get(module);
    if (weight && ADJUSTMENT.test(last) && !OF_ACTIVATIONS.test(last))
      throw unsure(weight, `also depends on ${describe(part)}, in a way that we don't know`);
  }
}

/** bitsandbytes may keep its codes in floats, so there the tensors beside them have to tell. */
function isStray(part: Part, method: string | undefined, isShard: boolean): boolean {
  const [module, last] = splitName(part.name);
  if (method === "awq" && last === "scales") return true;
  if (module.endsWith("weight.") && /absmax|quant_map/.test(last)) return true;
  const isColumn = last === "weight" && part.shape.length === 2 && part.shape[1] === 1;
  if (isShard && method === "bitsandbytes" && isColumn) return true;
  if (!mayBeCodes(part)) return false;
  const expectsScales = isShard || method !== undefined;
  return (
    ONLY_EVER_CODES.test(last) || (expectsScales && (isNarrowFloat(part) || WEIGHT_WORD.test(last)))
  );
}

export function refuseLeftovers(
  parts: readonly Part[],
  weights: readonly Weight[],
  { method, isShard }: { method: string | undefined; isShard: boolean },
): void {
  const stray = parts.find((part) => isStray(part, method, isShard));
  if (stray && isShard)
    throw unsure(
      stray,
      "may have separate scales in another shard",
      "Open the folder or its index instead.",
    );
  refuseSeparateScales(parts);
  refuseAdjustments(parts, weights);
  if (stray)
    throw unsure(stray, "is part of a weight with separate scales, but other parts are missing");
}
