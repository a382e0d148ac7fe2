/** FullTypeDef as proto3 JSON, defaults left out: `{ typeId: "TFT_TENSOR", args: [{ typeId: "TFT_INT32" }] }`. */
export interface FullType {
  typeId?: string;
  args?: FullType[];
  s?: string;
  /** A 64-bit integer. It comes back as a string. */
  i?: string | number;
}

/** Text is "TENSOR[INT32]", with or without "TFT_", or the text proto that TensorFlow logs. */
export type FullTypeLike = FullType | string;

/** OpDef as proto3 JSON. */
export interface OpDef {
  name?: string;
  inputArg?: object[];
  outputArg?: object[];
  attr?: object[];
}

/** AttrValue as proto3 JSON: `{ type: "DT_FLOAT" }` or `{ list: { type: ["DT_INT32"] } }`. */
export type AttrValue = object;

/** Where and why one type is not a subtype of another. */
export interface SubtypeFailure {
  /** Argument indices, from the root. */
  path: number[];
  message: string;
}
