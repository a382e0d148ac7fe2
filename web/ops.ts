export { type ErrorCode, TensorSpecError } from "./base/error.js";
export { expandDims, normalizeAxis, permute, reduce, squeeze } from "./ops/axes.js";
export { type IndexItem, index } from "./ops/indexing.js";
export { concat, reshape, stack, strides } from "./ops/layout.js";
export { einsum, matmul } from "./ops/products.js";
export { conv, pool, type Window } from "./ops/windows.js";
export type { Dim, KnownShapeLike, Shape, ShapeLike } from "./shape/types.js";
