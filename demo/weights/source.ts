// The checkpoints that the page opens, as its workers get them.

import { type DTypeName, TensorSpecError } from "tensorspec";
import { openTensors, type TensorFile } from "tensorspec/files";
import { wordsFor } from "../faults.js";
import { sampleFile } from "./sample.js";

/** Without files, it is the sample. */
export interface Source {
  readonly files?: File[];
  /** Which of the files to open. */
  readonly checkpoint?: string;
}

function advised(error: unknown): never {
  if (!(error instanceof TensorSpecError && error.code === "unreadable-source")) throw error;
  const advice = "Choose all of a checkpoint’s files together, or their folder.";
  throw new Error(`${wordsFor(error)} ${advice}`, { cause: error });
}

export function openSource(
  { files, checkpoint }: Source,
  { dtype }: { dtype?: DTypeName },
): Promise<TensorFile> {
  return openTensors(files ?? sampleFile(), { checkpoint, dtype }).catch(advised);
}
