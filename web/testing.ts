export { TensorSpecError } from "./base/error.js";
export { assertClose } from "./testing/assert.js";
export type { Comparable } from "./testing/comparable.js";
export { type Comparison, compareTensors, type Worst } from "./testing/compare.js";
export { compareChunks } from "./testing/compare-chunks.js";
export { type Likeness, overallLikeness } from "./testing/likeness.js";
export { matchers, type TensorMatchers } from "./testing/matchers.js";
export {
  type HistogramOptions,
  type Summary,
  summarize,
  summarizeChunks,
} from "./testing/summarize.js";
export { defaultTolerance, type Tolerance } from "./testing/tolerance.js";
