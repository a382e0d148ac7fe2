import { readdirSync } from "node:fs";
import { dequantized, openTensors, writeSafetensors } from "tensorspec/files";
import { projectPath } from "./reference";

const recorded = (...parts) => projectPath("tests", "reference", "quantized", ...parts);

export const checkpointPath = (...parts) => recorded("checkpoints", ...parts);

export const SCHEMES = readdirSync(checkpointPath());

/** What the scheme's own library decodes its checkpoint to. */
export async function recordedWeight(scheme, options) {
  const file = await openTensors(recorded("expected.safetensors"));
  const { name } = file.tensors.find((each) => each.name.startsWith(`${scheme}/`));
  return { name: name.slice(scheme.length + 1), tensor: await file.read(name, options) };
}

/** A recorded checkpoint's stored tensors by name, and its config. */
export async function recordedCheckpoint(scheme) {
  const file = await openTensors(checkpointPath(scheme));
  const tensors = await Promise.all(
    file.tensors.map(async ({ name }) => [name, await file.read(name)]),
  );
  return { tensors: Object.fromEntries(tensors), config: file.config };
}

export async function weightsOf({ tensors, config, metadata, name = "model.safetensors" }) {
  const file = await openTensors(new File([writeSafetensors(tensors, metadata)], name));
  return dequantized({ ...file, config });
}
