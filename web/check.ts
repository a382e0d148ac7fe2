export { TensorSpecError } from "./base/error.js";
export { check, listFunctions } from "./check/check.js";
export { formatDiagnostic } from "./check/format.js";
export type {
  CheckResult,
  Diagnostic,
  Fix,
  FunctionInfo,
  Layer,
  Note,
  Span,
} from "./check/types.js";
export { typesByLine } from "./check/types-by-line.js";
export {
  type Cure,
  type ErrorExplanation,
  explainError,
  type Operation,
} from "./explain/explain.js";
