// Layouts that we know of but don't decode. Some keep their codes in floats, so only names betray them.

import { fieldsOf } from "../base/arguments.js";
import { mayBeCodes, splitName, unsure } from "./parts.js";
import { type Settings, weightSchemesIn } from "./settings.js";
import type { Checkpoint } from "./types.js";

const OUR_METHODS =
  "awq bitsandbytes compressed-tensors fbgemm_fp8 fp8 gptq mlx modelopt mxfp4 mxfp8".split(" ");

/** By the last name of the codes. `beside` is another in the same module, where that name is common. */
const LAYOUTS = new Map<string, { layout: string; beside?: string }>([
  ["W_q", { layout: "HQQ", beside: "scale" }],
  ["q_weight", { layout: "EXL2", beside: "q_scale" }],
  ["trellis", { layout: "EXL3" }],
  ["B", { layout: "Marlin", beside: "s" }],
  ["B_24", { layout: "Marlin", beside: "s" }],
  ["codes", { layout: "AQLM", beside: "codebooks" }],
  ["_data", { layout: "Quanto" }],
  ["_weight_qdata", { layout: "torchao" }],
  ["compressed", { layout: "compressed-tensors' sparse", beside: "bitmask" }],
]);
const MAY_BE_FLOATS = ["W_q", "compressed"];

function foreignMethod(settings: Settings): string | undefined {
  const { method, fields } = settings;
  // BitNet may keep plain weights, and quantize them as it runs.
  if (fields.quantization_mode === "online") return undefined;
  if (method !== undefined && !OUR_METHODS.includes(method)) return method;
  // These are applied to the activations too, so the weights alone are not the model's.
  if (Object.keys(fieldsOf(fields.transform_config)).length > 0) return `${method} with rotations`;
  const odd = weightSchemesIn(settings).find(
    ({ type, num_bits }) => type === "codebook" || (type === "float" && num_bits === 6),
  );
  return odd && `${method} as ${odd.type}${odd.num_bits}`;
}

export function refuseForeign({ parts, settings }: Checkpoint): void {
  for (const part of parts.values()) {
    const [module, last] = splitName(part.name);
    const { layout, beside } = LAYOUTS.get(last) ?? {};
    const holdsCodes = mayBeCodes(part) || MAY_BE_FLOATS.includes(last);
    if (layout && holdsCodes && (!beside || parts.has(module + beside)))
      throw unsure(part, `has separate scales in the ${layout} layout, which we don't read`);
  }
  const method = foreignMethod(settings);
  const all = [...parts.values()];
  const example = all.find(mayBeCodes) ?? all[0];
  if (method && example)
    throw unsure(example, `is in a model quantized by ${method}, which we don't read`);
}
