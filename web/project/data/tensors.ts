import { openTensors } from "../../files/open.js";
import type { OpenSource } from "../../files/source/source.js";
import { requireAtMost } from "../folders/folder.js";
import { checkpointLiteral, MOST_TENSORS } from "./checkpoint.js";
import { Literal, MOST_BYTES, MOST_ITEMS, type Reader } from "./reader.js";

/** Any format that `openTensors` knows. It gets no path, so it can open no other file. */
function openHeader(source: OpenSource) {
  let bytesRead = 0;
  const read = (offset: number, length: number) => {
    bytesRead += length;
    requireAtMost(MOST_BYTES, bytesRead, "Its header");
    return source.read(offset, length);
  };
  return openTensors({ size: source.size, read, concurrent: true });
}

export const readTensors: Reader = async (source) => {
  const { format, tensors } = await openHeader(source);
  if (tensors.length > MOST_ITEMS) return `is over the limit of ${MOST_ITEMS} tensors`;
  return { format, tensors: tensors.map(({ name, dtype, shape }) => [name, dtype, shape]) };
};

export const readCheckpoint: Reader = async (source) => {
  const file = await openHeader(source);
  if (file.format !== "torch" && file.format !== "safetensors")
    return "is neither PyTorch's nor safetensors";
  const literal = checkpointLiteral(file);
  return literal ? new Literal(literal) : `is over the limit of ${MOST_TENSORS} tensors`;
};
