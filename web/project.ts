export { TensorSpecError } from "./base/error.js";
export { checkProject } from "./project/check-project.js";
export { fixProject } from "./project/fix-project.js";
export { decodeText } from "./project/source/encoding.js";
export type {
  ProjectFixes,
  ProjectOptions,
  ProjectResult,
  ProjectSource,
  WeightsFit,
} from "./project/types.js";
