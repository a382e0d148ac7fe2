import { openTensors } from "../../files/open.js";
import { requireAtMost } from "../folders/folder.js";
import { MOST_BYTES, MOST_ITEMS, type Reader } from "./reader.js";

/** Any format that `openTensors` knows. It gets no path, so it can open no other file. */
export const readTensors: Reader = async (source) => {
  let bytesRead = 0;
  const read = (offset: number, length: number) => {
    bytesRead += length;
    requireAtMost(MOST_BYTES, bytesRead, "Its header");
    return source.read(offset, length);
  };
  const { format, tensors } = await openTensors({ size: source.size, read, concurrent: true });
  if (tensors.length > MOST_ITEMS) return `is over the limit of ${MOST_ITEMS} tensors`;
  // A PyTorch file may also hold NumPy's arrays, which must not be taken for its own tensors.
  const own = tensors.filter(({ rawDType }) => format !== "torch" || rawDType.startsWith("torch."));
  return { format, tensors: own.map(({ name, dtype, shape }) => [name, dtype, shape]) };
};
