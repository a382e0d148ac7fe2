// An ONNX model is one protobuf, whose tensors are its graph's initializers.

import { isSizeName } from "../../shape/read.js";
import { invalidFile } from "../invalid.js";
import { type Place, siblingOf } from "../source/place.js";
import type { OpenSource } from "../source/source.js";
import type { Contents, Port } from "../tensor-file.js";
import { Graph } from "./graph.js";
import { Message } from "./message.js";
import {
  DIM,
  dtypeNumbered,
  GRAPH,
  MODEL,
  OPSET,
  SHAPE,
  TENSOR_TYPE,
  TYPE,
  VALUE_INFO,
} from "./schema.js";

async function sizesIn(shape: Message): Promise<Port["shape"]> {
  const sizes = [];
  for await (const dim of shape.messages(SHAPE.dims)) {
    const size = dim.integer(DIM.size) ?? -1;
    const name = await dim.text(DIM.name);
    sizes.push(size >= 0 ? size : isSizeName(name) ? name : null);
  }
  return sizes;
}

/** Sequences, maps and the like are left out, since they are no tensors. */
async function portsIn(graph: Message, number: number): Promise<Port[]> {
  const ports: Port[] = [];
  for await (const info of graph.messages(number)) {
    const type = await (await info.message(VALUE_INFO.type))?.message(TYPE.tensor);
    const dtype = dtypeNumbered(type?.integer(TENSOR_TYPE.element))?.name;
    const shape = await type?.message(TENSOR_TYPE.shape);
    const name = await info.text(VALUE_INFO.name);
    if (dtype) ports.push({ name, dtype, shape: shape ? await sizesIn(shape) : null });
  }
  return ports;
}

async function metadataOf(model: Message): Promise<Record<string, unknown>> {
  const metadata = new Map<string, unknown>([
    ["ir_version", model.integer(MODEL.irVersion)],
    ["producer_name", await model.text(MODEL.producerName)],
    ["producer_version", await model.text(MODEL.producerVersion)],
  ]);
  for await (const opset of model.messages(MODEL.opsets))
    metadata.set(
      `opset.${(await opset.text(OPSET.domain)) || "ai.onnx"}`,
      opset.integer(OPSET.version),
    );
  const stated = [...metadata].filter(([, value]) => value);
  return Object.fromEntries([...stated, ...(await model.dictionary(MODEL.metadata))]);
}

export async function onnxContents(
  source: OpenSource,
  name: string,
  place: Place,
): Promise<Contents> {
  const model = await Message.filling(source);
  const main = await model.message(MODEL.graph);
  if (!main)
    throw invalidFile("This is a protobuf with no ONNX graph, such as TensorFlow's SavedModel.");
  const files = new Map<string, Promise<OpenSource>>();
  const graph = new Graph((file) => {
    if (!files.has(file)) files.set(file, place.open(siblingOf(name, file)));
    return files.get(file) as Promise<OpenSource>;
  });
  await graph.add(main);
  await graph.listConstantsIfAlone();
  const inputs = await portsIn(main, GRAPH.inputs);
  return {
    format: "onnx",
    metadata: await metadataOf(model),
    entries: [...graph.entries.values()],
    // Older models list their initializers as inputs too.
    inputs: inputs.filter((input) => !graph.entries.has(input.name)),
    outputs: await portsIn(main, GRAPH.outputs),
    async decode() {
      const { decodedInitializers } = await import("./quantized.js");
      return decodedInitializers(graph);
    },
  };
}
