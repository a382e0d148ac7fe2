// In ONNX, the nodes that take a stored tensor say whether it is codes, and what its scales are.

import { mayBeCodes, unsure } from "../parts.js";
import type { Part, Weight } from "../types.js";
import { linearByName, linearWeightsIn, recurrentWeightsIn } from "./linear.js";
import { matMulNBits } from "./n-bits.js";
import { type OnnxNode, type Parts, Use } from "./node.js";

/** What ONNX Runtime's quantizers add to a weight's name. */
const SUFFIX = /(_quantized|(_DQ)?_Q\d)$/;
const TAKES_CODES = /^Q[A-Z]|Quantize|Integer|Bnb4|NBits|FpQ4/;

function weightsIn(use: Use): Weight[] {
  if (use.node.operator === "DynamicQuantizeLSTM") return recurrentWeightsIn(use);
  const packed = use.node.operator === "MatMulNBits" && use.storedAt(1);
  return packed ? [matMulNBits(use, packed)] : linearWeightsIn(use);
}

/** `parts` also has constants that are not `listed`, which may be scales but are never weights. */
export function findOnnxWeights(
  nodes: readonly OnnxNode[],
  parts: Parts,
  listed: ReadonlySet<string>,
): Weight[] {
  const found = new Map<string, Weight>();
  const scalingOf = (weight: Weight) => String(weight.parts.map((part) => part?.name));
  for (const weight of nodes.flatMap((node) => weightsIn(new Use(node, parts)))) {
    if (!listed.has(weight.name)) continue;
    if (scalingOf(found.get(weight.name) ?? weight) !== scalingOf(weight))
      throw unsure(weight, "is scaled in two ways");
    found.set(weight.name, weight);
  }
  const quantizedInputs = new Set(
    nodes.flatMap(({ operator, inputs }) => (TAKES_CODES.test(operator) ? inputs : [])),
  );
  const used = new Set([...found.values()].flatMap((weight) => weight.parts));
  for (const name of listed) {
    const codes = parts.get(name) as Part;
    if (used.has(codes) || codes.dtype === null) continue;
    const weight = linearByName(codes, parts);
    if (weight) found.set(name, weight);
    else if (
      mayBeCodes(codes) &&
      (SUFFIX.test(name) || (quantizedInputs.has(name) && codes.shape.length > 1))
    )
      throw unsure(codes, "is quantized for an operator whose layout we don't know");
  }
  return Array.from(found.values(), (weight) => {
    const name = weight.name.replace(SUFFIX, "");
    return parts.has(name) ? weight : { ...weight, name };
  });
}
