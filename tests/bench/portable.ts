// The benchmarks that run in Chromium as well as in Node.
export { shapes, values } from "./broadcasts";
export { casts } from "./casts";
