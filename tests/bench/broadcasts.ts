import * as jax from "@jax-js/jax";
import "@tensorflow/tfjs-backend-cpu";
import * as tf from "@tensorflow/tfjs-core";
import * as numpy from "numpy-ts";
import { broadcastGradientArgs, broadcastTo, sumToShape } from "tensorspec";
import { repeatByHand } from "./baselines";
import { race, report, weights } from "./measure";

// The small shape, the large one, and how many times in a row each element repeats.
const WORKLOADS = [
  [[1024], [1024, 1024], 1],
  [[1024, 1], [1024, 1024], 1024],
  [[3], [512, 512, 3], 1],
  [[64, 1, 1], [32, 64, 32, 32], 1024],
];

const random = (shape) => Float32Array.from(weights(shape.reduce((a, b) => a * b)));

export async function values() {
  console.log("\nbroadcastTo and sumToShape, float32, JavaScript array in and out");
  tf.env().set("IS_TEST", true);
  await jax.init("wasm");
  jax.defaultDevice("wasm");
  for (const [small, large, run] of WORKLOADS) {
    const [few, many] = [random(small), random(large)];
    const out = new Float32Array(many.length);
    const title = `[${small}] to [${large}]`;
    const tensor = { data: few, shape: small };
    report(
      `${title}, with out`,
      await race({
        ours: () => broadcastTo(tensor, large, { out }),
        JS: () => repeatByHand(few, run, out),
      }),
    );
    report(
      title,
      await race(
        {
          ours: () => broadcastTo(tensor, large),
          "jax-js": () =>
            jax.numpy.broadcastTo(jax.numpy.array(few, { shape: small }), large).dataSync(),
          "TensorFlow.js": () =>
            tf.tidy(() => tf.broadcastTo(tf.tensor(few, small), large).dataSync()),
        },
        5,
      ),
    );
    const [axes] = broadcastGradientArgs(small, large);
    report(
      `sum [${large}] to [${small}]`,
      await race(
        {
          ours: () => sumToShape({ data: many, shape: large }, small),
          "jax-js": () => jax.numpy.array(many, { shape: large }).sum(axes).dataSync(),
          "numpy-ts": () => {
            const array = numpy.array(many, "float32");
            const sum = numpy.sum(array.reshape(...large), axes.length === 1 ? axes[0] : axes);
            const data = sum.data.slice();
            for (const each of [array, sum]) each.dispose();
            return data;
          },
          "TensorFlow.js": () => tf.tidy(() => tf.sum(tf.tensor(many, large), axes).dataSync()),
        },
        5,
      ),
    );
  }
}
