export type { Float16ArrayLike, TypedArray } from "./base/bytes.js";
export { type ErrorCode, TensorSpecError } from "./base/error.js";
export {
  broadcastGradientArgs,
  broadcastPlan,
  broadcastShapes,
  explainBroadcast,
} from "./broadcast/broadcast.js";
export type {
  AxisRole,
  BroadcastExplanation,
  BroadcastPlan,
  OperandPlan,
} from "./broadcast/types.js";
export { broadcastTo, sumToShape } from "./cast/broadcast-values.js";
export { cast, castTensor } from "./cast/cast.js";
export { transpose } from "./cast/transpose.js";
export type {
  CastOptions,
  Tensor,
  TensorInput,
  TensorOf,
  TypedTensor,
  Values,
} from "./cast/types.js";
export { asDType, dtypes, listDTypes } from "./dtype/dtype.js";
export { finfo, iinfo } from "./dtype/info.js";
export {
  isLosslessCast,
  listPromotionRules,
  type Operation,
  type PromotionRules,
  resultType,
  type Scalar,
} from "./dtype/promotion.js";
export type { TensorLike, TensorSpec } from "./dtype/spec.js";
export { isTrainable } from "./dtype/trainable.js";
export type {
  ArrayOf,
  DType,
  DTypeAlias,
  DTypeLike,
  DTypeName,
  FloatInfo,
  HandleData,
  IntegerInfo,
  IntegerOf,
  NameOf,
} from "./dtype/types.js";
export { matchSpecs } from "./notation/match.js";
export {
  type Dialect,
  dtypeName,
  dtypeNumber,
  listDialects,
  parseDType,
} from "./notation/names.js";
export { findShapes, formatShape, formatSpec, parseShape, parseSpec } from "./notation/shapes.js";
export {
  commonShapeSupertype,
  concatShapes,
  isCompatibleShape,
  isShapeSubtype,
  mergeShapes,
  numElements,
} from "./shape/algebra.js";
export type {
  Dim,
  KnownShapeLike,
  Shape,
  ShapeLike,
} from "./shape/types.js";
