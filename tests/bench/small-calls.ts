// The benchmarks in which the wrapper's own cost shows, so they also run against CommonJS.
export { smallCasts } from "./casts";
export { ops } from "./ops";
export { shapes } from "./shapes";
export { sums } from "./sums";
