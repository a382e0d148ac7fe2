import type { DTypeLike, DTypeName } from "../../dtype/types.js";
import type { ReadOptions, TensorRead } from "../read.js";
import { downloaded, OpenSource, type Source } from "../source/source.js";
import {
  type Contents,
  infoOf,
  type TensorInfo,
  tensorFileOf,
  unknownDType,
} from "../tensor-file.js";
import { readHeader } from "./header.js";

export async function safetensorsContents(source: OpenSource): Promise<Contents> {
  const { metadata, tensors } = await readHeader(source);
  const entries = tensors.map(({ storage, shape, length, offset, ...listed }) => ({
    ...listed,
    shape: [...shape],
    stored: storage
      ? { storage, shape, length, offset }
      : unknownDType(listed.name, listed.rawDType),
    open: () => source,
  }));
  return { format: "safetensors", metadata, entries };
}

/** An open safetensors file. It holds nothing that needs closing. */
export interface SafetensorsFile {
  metadata: Record<string, string>;
  /** In the header's order. */
  tensors: TensorInfo[];
  /** Fetches one tensor, in bounded chunks. Sub-byte types come back unpacked. */
  read<D extends DTypeLike = DTypeName>(
    name: string,
    options?: ReadOptions<D>,
  ): Promise<TensorRead<D>>;
}

/**
 * Opens a safetensors file, reading its header only.
 *
 * @throws {@link TensorSpecError} `invalid-file`, with the cause.
 * @example
 * ```ts
 * const bias = castTensor({ data: Float32Array.of(1, 2), shape: [2] }, "bfloat16");
 * const file = await openSafetensors(writeSafetensors({ bias }));
 * (await file.read("bias", { as: "float32" })).data; // Float32Array.of(1, 2)
 * ```
 */
export async function openSafetensors(source: Source): Promise<SafetensorsFile> {
  const contents = await safetensorsContents(OpenSource.of(await downloaded(source)));
  return {
    metadata: contents.metadata as Record<string, string>,
    tensors: contents.entries.map(infoOf),
    read: tensorFileOf(contents).read,
  };
}
