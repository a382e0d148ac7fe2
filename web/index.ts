export type { TypedArray } from "./base/bytes.js";
export { type ErrorCode, TensorSpecError } from "./base/error.js";
export {
  broadcastGradientArgs,
  broadcastPlan,
  broadcastShapes,
  explainBroadcast,
} from "./broadcast/broadcast.js";
export type { AxisRole, BroadcastExplanation, BroadcastPlan } from "./broadcast/types.js";
export { broadcastTo, sumToShape, type TensorOf } from "./cast/broadcast-values.js";
export { cast, castTensor } from "./cast/cast.js";
export type { CastOptions, Tensor, TensorInput, Values } from "./cast/types.js";
export { asDType, dtypes, listDTypes } from "./dtype/dtype.js";
export { finfo, iinfo } from "./dtype/info.js";
export {
  isLosslessCast,
  listPromotionRules,
  type PromotionRules,
  resultType,
  type Scalar,
} from "./dtype/promotion.js";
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
  TensorLike,
  TensorSpec,
} from "./shape/types.js";
