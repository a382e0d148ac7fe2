import { TensorSpecError, withContext } from "../../base/error.js";
import type { DTypeRecord } from "../../dtype/dtype.js";
import { overLimit } from "../invalid.js";
import type { OpenSource } from "../source/source.js";
import { bytesFor, type Stored } from "../stored.js";
import type { Contents, Entry } from "../tensor-file.js";
import { isOpaque } from "./descriptor.js";
import { type NpyHeader, readNpyHeader, startsArray, storedAs } from "./header.js";

const MOST_ARRAYS = 10_000;

export function npyEntry(
  name: string,
  header: NpyHeader,
  stored: Stored,
  open: () => OpenSource,
): Entry {
  return {
    name,
    rawDType: header.descr,
    shape: header.shape,
    byteLength: bytesFor(stored, stored.length),
    stored,
    open,
  };
}

/** np.save may be called on one open file again and again. The arrays after the first are numbered from 1. */
export async function npyContents(source: OpenSource, stated?: DTypeRecord): Promise<Contents> {
  const entries: Entry[] = [];
  const open = () => source;
  let start = 0;
  do {
    const isFirst = start === 0;
    const name = isFirst ? "" : String(entries.length);
    try {
      if (entries.length === MOST_ARRAYS) throw overLimit("The file", `${MOST_ARRAYS} arrays`);
      const header = await readNpyHeader(source, start);
      const dtype = isFirst || isOpaque(header.descr) ? stated : undefined;
      const entry = npyEntry(name, header, storedAs(header, dtype, source.size), open);
      entries.push(entry);
      start = header.end + entry.byteLength;
    } catch (error) {
      if (isFirst || !(error instanceof TensorSpecError) || error.code === "unreadable-source")
        throw error;
      // The rest is listed as one tensor that can't be read, so that nothing drops it unseen.
      const stored = withContext(`After array ${entries.length} of the file:`, error, error);
      entries.push({
        name,
        rawDType: "",
        shape: [],
        byteLength: source.size - start,
        stored,
        open,
      });
      break;
    }
  } while (await startsArray(source, start));
  return { format: "npy", metadata: {}, entries };
}
