import stdlibBroadcast from "@stdlib/ndarray-base-broadcast-shapes";
import * as tf from "@tensorflow/tfjs-core";
import { broadcastGradientArgs, broadcastShapes, parseShape } from "tensorspec";
import { raceCalls, report, reportCost } from "./measure";

// Through JSON, so that every rival gets arrays like a caller's own, and none that we made.
const pairs = (...texts) =>
  JSON.parse(JSON.stringify(texts.map((text) => text.split(" with ").map(parseShape))));

const MIXED = pairs(
  "8, 1, 6, 1 with 7, 1, 5",
  "32, 10 with 10",
  "32, 64, 32, 32 with 64, 1, 1",
  "512, 512, 3 with 512, 512, 3",
);
const EQUAL_RANK = pairs(
  "8, 1, 6, 1 with 1, 7, 1, 5",
  "32, 10 with 1, 10",
  "32, 64, 32, 32 with 1, 64, 1, 1",
  "512, 512, 3 with 512, 512, 3",
);
const NAMED = pairs(
  "batch, 1, 6, 1 with 7, 1, 5",
  "batch, d with d",
  "n, 64, h, w with 64, 1, 1",
  "h, w, 3 with h, w, 3",
);
const UNKNOWN = pairs(
  "?, 1, 6, 1 with 7, 1, 5",
  "?, 10 with 10",
  "?, 64, ?, ? with 64, 1, 1",
  "?, ?, 3 with 512, 512, 3",
);

const CALL = "f(p[0], p[1])";
const { assertAndGetBroadcastShape, getReductionAxes } = tf.backend_util;

function reductionAxes(x, y) {
  const shape = assertAndGetBroadcastShape(x, y);
  return [getReductionAxes(x, shape), getReductionAxes(y, shape)];
}

export async function shapes() {
  console.log("\nShapes, a call, over four pairs");
  const rivals = {
    ours: [broadcastShapes, CALL],
    "TensorFlow.js": [assertAndGetBroadcastShape, CALL],
    stdlib: [stdlibBroadcast, "f(p)"],
  };
  report("broadcastShapes, equal ranks", await raceCalls(rivals, EQUAL_RANK));
  report("broadcastShapes, mixed ranks", await raceCalls(rivals, MIXED));
  const gradients = { ours: [broadcastGradientArgs, CALL], "TensorFlow.js": [reductionAxes, CALL] };
  report("broadcastGradientArgs", await raceCalls(gradients, MIXED));
  for (const [title, inputs] of Object.entries({ "unknown sizes": UNKNOWN, names: NAMED })) {
    const calls = { ours: rivals.ours, "plain sizes": [broadcastShapes, CALL, MIXED] };
    reportCost(`broadcastShapes, ${title}`, await raceCalls(calls, inputs));
  }
  report("broadcastShapes, mixed ranks, after those", await raceCalls(rivals, MIXED));
}
