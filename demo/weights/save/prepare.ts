// Turns the visitor's wish into a conversion, and says what that will leave behind.

import { asDType, type DTypeName, TensorSpecError } from "tensorspec";
import { dequantized, type TensorFile } from "tensorspec/files";
import { Obstacle } from "../../../web/cli/shared/convert/obstacle.js";
import {
  blockFormatOf,
  type Conversion,
  copiesCodes,
  type Planned,
  planFor,
} from "../../../web/cli/shared/convert/plan.js";
import { NOT_FOR_LLAMA_CPP } from "../../../web/cli/shared/convert/summary.js";
import { elementsOf, isReadable, type Listed, nameOf } from "../../../web/cli/shared/listed.js";
import { counted, grouped, listed } from "../../figures.js";
import { describeFailure } from "../failures.js";
import { openSource, type Source } from "../source.js";
import type { Preview, Wish } from "./messages.js";

const MOST_NAMED = 3;
const MODEL_FORMATS = ["onnx", "keras", "tfjs"];

/** The name without its folders and extensions. Only a shard that is alone keeps its number. */
function stemOf({ checkpoint = "sample", files = [] }: Source): string {
  const stem = checkpoint.replace(/.*\//, "").replace(/\.\w+(\.(index\.json|tar))?$/, "");
  return files.length > 1 ? stem.replace(/-\d+-of-\d+$/, "") : stem;
}

/** It is none of the source's names, so that it can be saved beside them. */
function fileNameFor({ source, container, target }: Wish): string {
  const stem = [stemOf(source), target].filter(Boolean).join("-");
  const isTaken = source.files?.some(
    ({ name }) => name.split("/").at(-1) === `${stem}.${container}`,
  );
  return `${stem}${isTaken ? "-copy" : ""}.${container}`;
}

/** The tensors to write, and a warning if they are codes. */
async function tensorsFor(wish: Wish): Promise<[file: TensorFile, warning?: string]> {
  const { source, container, target } = wish;
  const stored = await openSource(source, wish);
  try {
    const weights = await dequantized(stored);
    if (!copiesCodes(stored.format, container, target)) return [weights];
    if (!weights.tensors.some(({ quantization }) => quantization)) return [stored];
    const advice = container === "gguf" ? "" : " Choose a dtype to decode them.";
    return [stored, `Its quantized weights are copied as their codes and scales.${advice}`];
  } catch (error) {
    if (!(error instanceof TensorSpecError)) throw error;
    const reason = describeFailure(error);
    if (target) throw new Error(`${reason} Its tensors can be saved only in their own dtypes.`);
    return [stored, `It will hold the stored codes and scales, not weights. ${reason}`];
  }
}

function bytesOf({ tensor, type }: Planned): number {
  const blocks = blockFormatOf(type);
  const each = blocks
    ? blocks.blockBytes / blocks.blockElements
    : asDType(type as DTypeName).bits / 8;
  return Math.ceil(each * elementsOf(tensor));
}

function describeLeftOut([reason, tensors]: [string, Listed[]]): string {
  const names = tensors.slice(0, MOST_NAMED).map(nameOf);
  const rest = tensors.length - names.length;
  return `${reason} This leaves out ${listed(rest > 0 ? [...names, `${grouped(rest)} more`] : names)}.`;
}

function lossesBesideTensors({ file, container }: Conversion): string[] {
  const keys = Object.keys(file.metadata).length;
  const isNewToGguf = container === "gguf" && file.format !== "gguf";
  return [
    MODEL_FORMATS.includes(file.format) && "It will hold the model’s weights, but not its graph.",
    isNewToGguf && NOT_FOR_LLAMA_CPP,
    isNewToGguf && keys > 0 && `The metadata (${counted(keys, "key")}) will be left out.`,
  ].flatMap((line) => line || []);
}

export async function prepare(wish: Wish): Promise<[Conversion, Preview]> {
  const { container, target, saturates = false, mayUnderflow = false } = wish;
  const [file, warning] = await tensorsFor(wish);
  const plan: Planned[] = [];
  const leftOut = new Map<string, Listed[]>();
  for (const tensor of file.tensors) {
    const leaveOut = (reason: string) => {
      if (!leftOut.has(reason)) leftOut.set(reason, []);
      leftOut.get(reason)?.push(tensor);
    };
    try {
      if (!isReadable(tensor)) leaveOut(`The type ${tensor.rawDType} can’t be read.`);
      else if (wish.leftOut?.includes(tensor.name)) leaveOut(`${target} can’t hold every tensor.`);
      else plan.push(planFor(tensor, file, container, target));
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      leaveOut(error.message);
    }
  }
  const omissions = Array.from(leftOut, describeLeftOut);
  if (plan.length === 0) throw new Error([...omissions, "There is no tensor to save."].join(" "));
  const stem = stemOf(wish.source);
  const conversion = { file, stem, container, target, plan, saturates, mayUnderflow, vanished: [] };
  const preview = {
    fileName: fileNameFor(wish),
    bytes: plan.reduce((sum, planned) => sum + bytesOf(planned), 0),
    leftOut: file.tensors.length - plan.length,
    warnings: [...omissions, ...(warning ? [warning] : []), ...lossesBesideTensors(conversion)],
  };
  return [conversion, preview];
}
