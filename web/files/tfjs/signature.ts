// A TensorFlow.js model's inputs and outputs.

import { type Fields, fieldsOf, listOf } from "../../base/arguments.js";
import { inputsIn, portOf } from "../keras/inputs.js";
import type { Contents, Port } from "../tensor-file.js";

const DTYPES = new Map([
  ["float", "float32"],
  ["double", "float64"],
  ["half", "float16"],
]);

/** From TensorFlow's protos as JSON, where a type is as "DT_FLOAT" and a size is text. */
function portOfProtos(name: unknown, type: unknown, shape: unknown): Port | undefined {
  const word = typeof type === "string" ? type.replace("DT_", "").toLowerCase() : "";
  const { dim, unknownRank } = fieldsOf(shape);
  const sizes = listOf(dim).map((each) => {
    const { size = 0 } = fieldsOf(each);
    return typeof size === "string" ? Number(size) : size;
  });
  return portOf(name, DTYPES.get(word) ?? word, shape && !unknownRank ? sizes : null);
}

function portsIn(signed: unknown): Port[] {
  return Object.entries(fieldsOf(signed)).flatMap(([key, info]) => {
    const { dtype, tensorShape } = fieldsOf(info);
    return portOfProtos(key.replace(/:0$/, ""), dtype, tensorShape) ?? [];
  });
}

function placeholdersIn(nodes: unknown): Port[] {
  return listOf(nodes).flatMap((node) => {
    const { name, op, attr } = fieldsOf(node);
    const { dtype, shape } = fieldsOf(attr);
    return (
      (op === "Placeholder" && portOfProtos(name, fieldsOf(dtype).type, fieldsOf(shape).shape)) ||
      []
    );
  });
}

export function signatureOf(model: Fields): Pick<Contents, "inputs" | "outputs"> {
  const topology = fieldsOf(model.modelTopology);
  const signature = fieldsOf(model.signature ?? fieldsOf(model.userDefinedMetadata).signature);
  const inputs = [
    portsIn(signature.inputs),
    placeholdersIn(topology.node),
    inputsIn(topology.model_config ?? topology),
  ].find((ports) => ports?.length);
  const outputs = portsIn(signature.outputs);
  return { ...(inputs && { inputs }), ...(outputs.length > 0 && { outputs }) };
}
