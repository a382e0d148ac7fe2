// GGML's blocks may have one more scale, for the tensor or for each expert, in a tensor beside them.

import { wholeAxes } from "./blocks.js";
import { holdsFloats, lengthOf, misfit, splitName, widthOf } from "./parts.js";
import { scaledValues } from "./scaled.js";
import type { Scheme } from "./types.js";
import { rowsOf } from "./values.js";

export const scaledBlocks: Scheme = (codes, { parts }) => {
  const { name, shape, blockFormat } = codes;
  const [module, last] = splitName(name);
  const scale = parts.get(`${module}scale`);
  if (last !== "weight" || !blockFormat || !scale) return undefined;
  const count = lengthOf(scale.shape);
  // Beside other formats, a vector of this name is one of the model's own parameters, as in Gemma.
  if (count > 1 && blockFormat !== "nvfp4") return undefined;
  const block = (count === 1 || shape.length === 3) && wholeAxes(shape, [count]);
  if (!block || !holdsFloats(scale)) throw misfit(codes, scale);
  return {
    name,
    shape,
    scheme: `${blockFormat} with a scale`,
    parts: [codes, scale],
    decode: (read) =>
      scaledValues({
        shape,
        dtype: "float32",
        block,
        codes: rowsOf(read.floats(codes), widthOf(shape)),
        scales: read.floats(scale),
      }),
  };
};
