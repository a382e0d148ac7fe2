// The benchmarks that run in Chromium as well as in Node.
export { arenas } from "./arenas";
export { values } from "./broadcasts";
export { matrix } from "./cast-matrix";
export { largeCasts, ponyfill } from "./casts";
export { blocks, scales } from "./quant";
export * from "./small-calls";
export { comparisons } from "./testing";
export { transposes } from "./transposes";
