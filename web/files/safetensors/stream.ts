import { toCastable } from "../../cast/elements.js";
import { readStreamedTensors, type StreamedTensor, storedBytesOf, streamOf } from "../streaming.js";
import { layOut, slotFor } from "./layout.js";

/**
 * Writes a safetensors file of any size in constant memory. The widest dtypes take their turns first.
 * Data of the wrong length or type errors the stream.
 *
 * @example
 * ```ts
 * const data = () => Float32Array.of(1, 2);
 * const stream = streamSafetensors([{ name: "bias", dtype: "float32", shape: [2], data }]);
 * const file = await openTensors(await new Response(stream).blob());
 * (await file.read("bias")).data; // Float32Array.of(1, 2)
 * ```
 */
export function streamSafetensors(
  tensors: readonly StreamedTensor[],
  metadata?: Readonly<Record<string, string>>,
): ReadableStream<Uint8Array> {
  const slots = readStreamedTensors(tensors).map((tensor) => ({
    ...slotFor(tensor.name, toCastable(tensor.fields.dtype), tensor),
    tensor,
  }));
  const { header } = layOut(slots, metadata);
  async function* parts() {
    yield header;
    for (const { tensor, storage } of slots) yield* storedBytesOf(tensor, storage);
  }
  return streamOf(parts());
}
