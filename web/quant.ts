export { TensorSpecError } from "./base/error.js";
export { type ArrayRequest, allocateArrays } from "./quant/allocate.js";
export { decodeBlocks, encodeBlocks } from "./quant/blocks.js";
export { chooseScaling } from "./quant/choose.js";
export { type BlockFormat, type BlockFormatName, listBlockFormats } from "./quant/formats.js";
export { dequantize, quantize } from "./quant/scaled.js";
export type { Layout, PackedTensor, Scaling } from "./quant/types.js";
