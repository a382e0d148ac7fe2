// A GGUF weight may have one more scale, for the tensor or for each expert, in a tensor beside them.

import { wholeAxes } from "./blocks.js";
import { holdsFloats, lengthOf, misfit, splitName, widthOf } from "./parts.js";
import { scaledValues } from "./scaled.js";
import type { Scheme } from "./types.js";
import { rowsOf } from "./values.js";

export const scaledInGguf: Scheme = (codes, { parts, settings }) => {
  const { name, shape, dtype, blockFormat } = codes;
  const [module, last] = splitName(name);
  const scale = parts.get(`${module}scale`);
  const isMatrix = shape.length > 1 && (blockFormat || holdsFloats(codes));
  if (last !== "weight" || !isMatrix || !scale) return undefined;
  const count = lengthOf(scale.shape);
  const block = (count === 1 || shape.length === 3) && wholeAxes(shape, [count]);
  // Gemma has vectors of this name among its own parameters.
  const isModelsOwn =
    !block || (count > 1 && settings.modelTypes.some((type) => type.startsWith("gemma")));
  if (isModelsOwn && blockFormat !== "nvfp4") return undefined;
  if (!block || !holdsFloats(scale)) throw misfit(codes, scale);
  return {
    name,
    shape,
    scheme: `${blockFormat ?? dtype} with a scale`,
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
