export { TensorSpecError } from "./base/error.js";
export { readNpy, writeNpy } from "./files/npy.js";
export type { ReadOptions } from "./files/read.js";
export {
  openSafetensors,
  type SafetensorsFile,
  type TensorInfo,
  writeSafetensors,
} from "./files/safetensors.js";
export type { RangeSource, Source } from "./files/source.js";
