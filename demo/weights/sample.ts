import { castTensor, type DTypeName, type Tensor } from "tensorspec";
import { writeSafetensors } from "tensorspec/files";

/** A made-up checkpoint, in which each tensor suffers differently from a narrower format. */
export function sampleFile(): Blob {
  let state = 1;
  const uniform = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const tensor = (dtype: DTypeName, shape: number[], draw: (index: number) => number): Tensor => {
    const data = Float64Array.from({ length: shape.reduce((a, b) => a * b) }, (_, index) =>
      draw(index),
    );
    return castTensor({ data, shape }, dtype);
  };
  const tensors = {
    "attention.weight": tensor("float32", [256, 256], () => 0.02 * normal()),
    "attention.outliers": tensor(
      "float32",
      [128, 128],
      () => normal() * (uniform() < 0.01 ? 400 : 30),
    ),
    "optimizer.variance": tensor("float32", [128, 128], () => (1e-4 * normal()) ** 2),
    "embedding.weight": tensor("bfloat16", [512, 64], () => 0.5 * normal()),
    "norm.scale": tensor("float16", [2048], () => 1 + 0.1 * normal()),
  };
  return writeSafetensors(tensors, { note: "Random values, made up for this page." });
}
