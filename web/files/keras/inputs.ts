// A model's inputs, from the config that Keras saves and that TensorFlow.js copies.

import { fieldsOf, listOf } from "../../base/arguments.js";
import { listDTypes } from "../../dtype/dtype.js";
import type { Port } from "../tensor-file.js";

/** Undefined unless the dtype is one of ours. A size that is no count is unknown. */
export function portOf(name: unknown, dtypeName: unknown, sizes: unknown): Port | undefined {
  const dtype = listDTypes().find((each) => each.name === dtypeName)?.name;
  if (typeof name !== "string" || !dtype) return undefined;
  const sizeOf = (size: unknown) =>
    Number.isSafeInteger(size) && Number(size) >= 0 ? Number(size) : null;
  return { name, dtype, shape: Array.isArray(sizes) ? sizes.map(sizeOf) : null };
}

function inputOf(layer: unknown): Port | undefined {
  const { class_name: kind, config } = fieldsOf(layer);
  const {
    name,
    dtype = "float32",
    batch_shape,
    batch_input_shape = batch_shape,
  } = fieldsOf(config);
  if (!Array.isArray(batch_input_shape)) return undefined;
  // In Keras 2, a Sequential's first layer may stand in for its input.
  return portOf(kind === "InputLayer" ? name : `${name}_input`, dtype, batch_input_shape);
}

/** Undefined for a subclassed model, whose config doesn't say. */
export function inputsIn(model: unknown): Port[] | undefined {
  const { config } = fieldsOf(model);
  const layers = listOf(fieldsOf(config).layers ?? config);
  const listed = fieldsOf(config).input_layers;
  // Each is a name and two numbers, by itself, in a list or in a dict.
  const order = new Map(
    Object.values(listed ?? [])
      .flat()
      .map((name, i) => [name, i]),
  );
  const inputs = (
    listed
      ? layers.filter((each) => fieldsOf(each).class_name === "InputLayer")
      : layers.slice(0, 1)
  )
    .flatMap((layer) => inputOf(layer) ?? [])
    .sort((a, b) => (order.get(a.name) ?? 0) - (order.get(b.name) ?? 0));
  return inputs.length > 0 ? inputs : undefined;
}
