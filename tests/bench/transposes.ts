import { cast, transpose } from "tensorspec";
import { raceBriefly, report, requireSameBytes, weights } from "./measure";

/** Three nested loops, compiled for each case so that they meet one kind of array. */
const plainLoop = () =>
  new Function(`return (input, out, [a, b, c], [strideA, strideB, strideC]) => {
    for (let i = 0, n = 0; i < a; i++)
      for (let j = 0; j < b; j++)
        for (let k = 0; k < c; k++) out[n++] = input[i * strideA + j * strideB + k * strideC];
    return out;
  }`)();

export async function transposes() {
  console.log("\ntranspose, with out");
  for (const [dtype, shape, axes] of [
    ["float32", [640, 640, 3], [2, 0, 1]],
    ["float32", [3, 640, 640], [1, 2, 0]],
    ["float32", [1, 1024, 1024], [0, 2, 1]],
    ["float32", [512, 12, 64], [1, 0, 2]],
    ["float32", [100_000, 3, 3], [0, 2, 1]],
    ["float32", [1, 32, 32], [0, 2, 1]],
    ["uint8", [640, 640, 3], [2, 0, 1]],
    ["int16", [1, 1000, 1000], [0, 2, 1]],
    ["int64", [1, 1000, 1000], [0, 2, 1]],
    ["float64", [1, 1000, 1000], [0, 2, 1]],
    ["float64", [1, 1024, 1024], [0, 2, 1]],
    ["float64", [1, 300, 300], [0, 2, 1]],
    ["float64", [640, 640, 3], [2, 0, 1]],
  ]) {
    const data = cast(
      weights(shape[0] * shape[1] * shape[2]).map((value) => 99 * value),
      dtype,
    );
    const [tensor, out, loop] = [{ data, shape, dtype }, data.slice(), plainLoop()];
    const inOrder = (list) => axes.map((axis) => list[axis]);
    const JS = () => loop(data, out, inOrder(shape), inOrder([shape[1] * shape[2], shape[2], 1]));
    requireSameBytes(transpose(tensor, axes).data, JS(), "transpose");
    report(
      `${dtype}[${shape}] by [${axes}]`,
      await raceBriefly({ ours: () => transpose(tensor, axes, { out }), JS }),
    );
  }
}
