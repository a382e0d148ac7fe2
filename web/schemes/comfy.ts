// ComfyUI's names match other libraries', but it marks each layer with its own format.

import { type Fields, fieldsOf } from "../base/arguments.js";
import { parsePythonJson } from "../base/json.js";
import { jsonIn } from "./json.js";
import { splitName, unsure } from "./parts.js";
import type { Checkpoint, Part } from "./types.js";

export const COMFY_METADATA = "_quantization_metadata";

// Its other formats tile their scales, swap their nibbles or rotate their weights.
const PLAIN_FORMATS = ["float8_e4m3fn", "float8_e5m2"];

function requirePlain(weight: Pick<Part, "name">, description: unknown): void {
  const format = String(fieldsOf(description).format ?? description);
  if (!PLAIN_FORMATS.includes(format))
    throw unsure(weight, `is in ComfyUI's ${format.toUpperCase()} layout, which we don't read`);
}

/** Refuses all but its plain FP8. Gives the marks, which would be false of the decoded weights. */
export async function comfyMarks({ parts, read }: Checkpoint, metadata: Fields): Promise<Part[]> {
  const listed = metadata[COMFY_METADATA];
  const layers = fieldsOf(typeof listed === "string" ? parsePythonJson(listed)?.layers : undefined);
  for (const [layer, description] of Object.entries(layers)) {
    requirePlain({ name: `${layer}.weight` }, description);
  }
  const marks = [...parts.values()].filter(({ name }) =>
    /(^|\.)(comfy_quant|scaled_fp8)$/.test(name),
  );
  for (const mark of marks) {
    const [module, last] = splitName(mark.name);
    if (last === "comfy_quant")
      requirePlain(parts.get(`${module}weight`) ?? mark, await jsonIn(read, mark));
  }
  return marks;
}
