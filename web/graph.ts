export { TensorSpecError } from "./base/error.js";
export {
  noOp,
  noOutputs,
  nullary,
  type TypeConstructor,
  unary,
  unaryGeneric,
  unaryTensorContainer,
  variadicTensorContainer,
} from "./graph/constructors.js";
export {
  explainSubtype,
  findFullTypes,
  formatFullType,
  getArgDefaultAny,
  getArgDefaultUnset,
  hash,
  isEqual,
  isHostMemoryType,
  isSubtype,
  parseFullType,
} from "./graph/full-types.js";
export type { Signature } from "./graph/parameters.js";
export { decodeDType, decodeFullType, encodeDType, encodeFullType } from "./graph/protos.js";
export { checkFunctionArgumentCount, isFlat } from "./graph/signatures.js";
export { listOps, specializeType } from "./graph/specialize.js";
export type { AttrValue, FullType, FullTypeLike, OpDef, SubtypeFailure } from "./graph/types.js";
