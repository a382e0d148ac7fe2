import { findShapes, parseShape } from "tensorspec";
import { check, explainError } from "tensorspec/check";
import {
  decodeFullType,
  encodeFullType,
  formatFullType,
  hash,
  isSubtype,
  parseFullType,
} from "tensorspec/graph";
import { duration, race } from "./measure";

const LAYER = [
  "q, k, v = tf.split(x @ w, 3, axis=-1)",
  "q = tf.transpose(tf.reshape(q, [-1, 16, 4, 16]), [0, 2, 1, 3])",
  "k = tf.transpose(tf.reshape(k, [-1, 16, 4, 16]), [0, 2, 1, 3])",
  "v = tf.transpose(tf.reshape(v, [-1, 16, 4, 16]), [0, 2, 1, 3])",
  "scores = tf.matmul(q, k, transpose_b=True) / 16 ** 0.5",
  "scores += (1.0 - mask)[:, None, None, :] * -1e9",
  "context = tf.transpose(tf.nn.softmax(scores) @ v, [0, 2, 1, 3])",
  "x = x + tf.reshape(context, [-1, 16, 64])",
  "mean = tf.reduce_mean(x, axis=-1, keepdims=True)",
  "variance = tf.reduce_mean(tf.square(x - mean), axis=-1, keepdims=True)",
  "x = (x - mean) * tf.math.rsqrt(variance + 1e-5)",
];
const INPUTS = ["x: float32[batch, 16, 64]", "mask: float32[batch, 16]", "w: float32[64, 192]"];

/** Two layers of attention: 25 lines. */
export const PROGRAM = [...INPUTS, ...LAYER, ...LAYER].join("\n");

const wideType = (n) => ({
  typeId: "TFT_PRODUCT",
  args: Array(n).fill({ typeId: "TFT_TENSOR", args: [{ typeId: "TFT_INT32" }] }),
});
const refusing = (text) => {
  try {
    parseShape(text);
  } catch {
    // Finding where it goes wrong is the work being timed.
  }
};

// A title, the smaller size, how to make an input of some size, and the call.
const CASES = [
  ["check, 25 lines", 1, (n) => Array(n).fill(PROGRAM).join("\n"), check],
  [
    "findShapes, 100 kB",
    2000,
    (n) => "Incompatible shapes: [2,3] vs. (4, 5) in f(x)[0]. ".repeat(n),
    findShapes,
  ],
  [
    "explainError, 100 kB of weights",
    700,
    (n) =>
      "size mismatch for a.weight: copying a param with shape torch.Size([2, 3]) from checkpoint, the shape in current model is torch.Size([4, 3]).\n".repeat(
        n,
      ),
    explainError,
  ],
  ["explainError, 100 kB of brackets", 20_000, (n) => "[(1,'".repeat(n), explainError],
  ["findShapes, 100 kB of brackets", 100_000, (n) => "(".repeat(n), findShapes],
  [
    "parseShape, 100 kB of values",
    20_000,
    (n) => `tf.Tensor([${"1.25 ".repeat(n)}], shape=(${n},), dtype=float32)`,
    parseShape,
  ],
  ["parseShape, 100 kB refused", 33_000, (n) => "a[(".repeat(n), refusing],
  ["parseFullType, 10,000 nodes", 5000, (n) => formatFullType(wideType(n)), parseFullType],
  [
    "isSubtype and hash, 10,000 nodes",
    5000,
    wideType,
    (type) => isSubtype(type, type) && hash(type),
  ],
  [
    "encode and decode, 10,000 nodes",
    5000,
    wideType,
    (type) => decodeFullType(encodeFullType(type)),
  ],
];

export async function scaling() {
  console.log("\nWhat ten times the input costs");
  for (const [title, size, make, call] of CASES) {
    const [one, ten] = [make(size), make(10 * size)];
    const { small, large } = await race({ small: () => call(one), large: () => call(ten) }, 5);
    console.log(
      `${title.padEnd(44)} ${duration(small).padStart(8)}   ${(large / small).toFixed(1)}× the time`,
    );
  }
}
