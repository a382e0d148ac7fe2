// The entries of tensors that each have a source of their own.

import { show } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import type { Storage } from "../../cast/storage.js";
import { lengthOfStored } from "../extent.js";
import { OpenSource } from "../source/source.js";
import type { Stored } from "../stored.js";
import type { Entry } from "../tensor-file.js";

export interface Heading {
  readonly name: string;
  readonly rawDType: string;
  /** Yet to be checked. */
  readonly shape: unknown;
}

export function plainEntry(
  { name, rawDType, shape }: Heading,
  layout: { readonly storage: Storage } & Pick<Stored, "bigEndian" | "columnMajor">,
  open: () => OpenSource,
): Entry {
  const length = lengthOfStored(shape, `tensor ${show(name)}`);
  const stored = { ...layout, shape: shape as number[], length, offset: 0 };
  return {
    name,
    rawDType,
    shape: shape as number[],
    byteLength: layout.storage.bytesFor(length),
    stored,
    open,
  };
}

/** It is listed, so that nothing drops it unseen. `reason` goes on from "Tensor x". */
export function unreadableEntry(
  { name, rawDType, shape }: Heading,
  reason: string,
  help?: string,
): Entry {
  lengthOfStored(shape, `tensor ${show(name)}`);
  const stored = new TensorSpecError("unsupported-dtype", `Tensor ${show(name)} ${reason}.`, help);
  const open = () => OpenSource.of(new Uint8Array(0));
  return { name, rawDType, shape: shape as number[], byteLength: 0, stored, open };
}
