// The numbers of the fields that we read, from onnx.proto.

import { type DTypeRecord, resolveDType } from "../../dtype/dtype.js";
import { ONNX_TYPES } from "../tables.generated.js";

export const MODEL = {
  irVersion: 1,
  producerName: 2,
  producerVersion: 3,
  graph: 7,
  opsets: 8,
  metadata: 14,
};
export const OPSET = { domain: 1, version: 2 };
export const GRAPH = {
  nodes: 1,
  name: 2,
  initializers: 5,
  inputs: 11,
  outputs: 12,
  sparseInitializers: 15,
};
export const NODE = { inputs: 1, outputs: 2, operator: 4, attributes: 5 };
export const ATTRIBUTE = { name: 1, integer: 3, tensor: 5, graph: 6, graphs: 11 };
export const TENSOR = {
  dims: 1,
  type: 2,
  floats: 4,
  int32s: 5,
  int64s: 7,
  name: 8,
  raw: 9,
  doubles: 10,
  uint64s: 11,
  external: 13,
  location: 14,
};
export const SPARSE_TENSOR = { values: 1, dims: 3 };
export const VALUE_INFO = { name: 1, type: 2 };
export const TYPE = { tensor: 1 };
export const TENSOR_TYPE = { element: 1, shape: 2 };
export const SHAPE = { dims: 1 };
export const DIM = { size: 1, name: 2 };

export function dtypeNumbered(number: number | undefined): DTypeRecord | undefined {
  const name = ONNX_TYPES.find(([key]) => key === String(number))?.[1];
  return name === undefined ? undefined : resolveDType(name);
}
