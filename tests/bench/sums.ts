import { broadcastTo, sumToShape } from "tensorspec";
import { race, raceCalls, reportCost, weights } from "./measure";

const tensorOf = (shape) => ({
  data: Float32Array.from(weights(shape.reduce((a, b) => a * b))),
  shape,
});

const N = 2 ** 18;
// Each has about as many elements as the large sum.
const SHORT_AXES = [
  [
    [2 * N, 2],
    [2 * N, 1],
  ],
  [
    [N, 2, 2],
    [N, 1, 2],
  ],
  [
    [N, 2, 2],
    [N, 2, 1],
  ],
  [
    [349_525, 3],
    [349_525, 1],
  ],
  [
    [69_905, 5, 3],
    [69_905, 1, 3],
  ],
  [[2 * N, 2], [2]],
];

export async function sums() {
  console.log("\nSmall sums, and sums over short axes");
  const calls = {
    ours: [sumToShape, "f(p, [3])", [tensorOf([4, 3])]],
    "broadcastTo back": [broadcastTo, "f(p, [4, 3])", [tensorOf([3])]],
  };
  reportCost("sum [4, 3] to [3]", await raceCalls(calls));
  const square = tensorOf([1024, 1024]);
  for (const [from, to] of SHORT_AXES) {
    const tensor = tensorOf(from);
    const out = tensorOf(to).data;
    const rivals = {
      ours: () => sumToShape(tensor, to, { out }),
      "[1024, 1024] to [1024]": () => sumToShape(square, [1024]),
    };
    reportCost(`sum [${from}] to [${to}], with out`, await race(rivals, 5));
  }
}
