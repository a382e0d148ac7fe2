// Opens a checkpoint and reads its tensors, with failures in the words of a command.

import { asDType, type DTypeName, parseDType } from "tensorspec";
import { dequantized, openTensors, type TensorFile } from "tensorspec/files";
import type { Call, Option } from "./command.js";
import { serverOptionsFor } from "./hub.js";
import { about, hasCode, LostFile, Refusal, reasonOf } from "./refusal.js";
import type { Selection } from "./selection.js";
import { isReadable, type Listed, nameInFileOf, nameOf } from "./shared/listed.js";
import { type Advance, type Chunk, chunksOf } from "./shared/read.js";

export const CHECKPOINT_OPTIONS: Record<string, Option> = {
  raw: { help: "Take the tensors as they are stored, without applying their scales" },
  "npy-dtype": { value: "D", help: "What NumPy saved as bare bytes or integers, such as bfloat16" },
};

function advised(error: unknown): never {
  if (!hasCode(error, "ambiguous-dtype")) throw error;
  throw new Error(
    "NumPy saved these values without their dtype. Give it, as in --npy-dtype bfloat16.",
  );
}

/** `dtype` leaves an ordinary file as it is, so that one can be compared with bare bytes. */
function openWith(path: string, dtype: DTypeName | undefined): Promise<TensorFile> {
  const options = serverOptionsFor(path);
  return openTensors(path, { ...options, dtype }).catch((error) =>
    hasCode(error, "dtype-mismatch") ? openTensors(path, options) : Promise.reject(error),
  );
}

/** PyTorch's bfloat16 reaches NumPy as a view of integers. A file that has bare bytes used no such view. */
function viewedAs({ format, tensors }: TensorFile, dtype: DTypeName | undefined): Listed[] {
  const type = dtype && asDType(dtype);
  const isNumPys = format === "npy" || format === "npz";
  if (!type?.isFloating || type.size > 2 || !isNumPys) return tensors;
  if (tensors.some(({ rawDType }) => /V\d|f1$/.test(rawDType))) return tensors;
  const views = [`uint${8 * type.size}`, `int${8 * type.size}`];
  return tensors.map((tensor) =>
    views.includes(`${tensor.dtype}`) ? { ...tensor, dtype: type.name } : tensor,
  );
}

export function weightsOf(file: TensorFile): Promise<TensorFile> {
  return dequantized(file).catch((error) => {
    throw new Error(`${reasonOf(error)} To take the tensors as they are stored, add --raw.`);
  });
}

/** What another thread needs, to open the same checkpoint. */
export interface Opening {
  readonly location: string;
  readonly options: Call["options"];
}

export class Checkpoint {
  private constructor(
    readonly opening: Opening,
    readonly path: string,
    readonly file: TensorFile,
    /** Those that the command takes. */
    readonly tensors: readonly Listed[],
  ) {}

  /** `takesAsStored` says of a format that its codes and scales are wanted, as with --raw. */
  static async open(
    path: string,
    options: Call["options"],
    takesAsStored = (_: TensorFile["format"]) => false,
  ): Promise<Checkpoint> {
    const stated = options["npy-dtype"];
    const dtype = await about("--npy-dtype", async () =>
      typeof stated === "string" ? parseDType(stated) : undefined,
    );
    // A URL's query may hold a token, and its start a password.
    const shown = /^https?:/i.test(path) ? path.replace(/(?<=\/\/)[^/]*@|\?.*/gs, "") : path;
    return about(shown, async () => {
      const stored = await openWith(path, dtype).catch(advised);
      const file = options.raw || takesAsStored(stored.format) ? stored : await weightsOf(stored);
      return new Checkpoint({ location: path, options }, shown, file, viewedAs(file, dtype));
    });
  }

  /** With the tensors that are chosen, renamed. One with an entry in `aliases` is chosen by that name instead. */
  narrowed(selection: Selection, aliases: ReadonlyMap<string, string> = new Map()): Checkpoint {
    const byName = new Map<string, Listed>();
    for (const tensor of this.tensors) {
      const chosenAs = aliases.get(tensor.name) ?? tensor.name;
      const name = selection.renamed(tensor.name);
      if (!selection.takes([chosenAs, selection.renamed(chosenAs)])) continue;
      const rival = byName.get(name);
      if (rival)
        throw new Refusal(
          `--rename gives both ${nameInFileOf(rival)} and ${tensor.name} the name ${name}.`,
        );
      byName.set(
        name,
        name === tensor.name ? tensor : { ...tensor, name, nameInFile: tensor.name },
      );
    }
    return new Checkpoint(this.opening, this.path, this.file, [...byName.values()]);
  }

  subjectOf(tensor: Listed): string {
    return `${this.path}: tensor ${nameOf(tensor)}`;
  }

  /** Refuses with the library's reason. */
  async requireReadable(tensor: Listed): Promise<void> {
    if (isReadable(tensor)) return;
    try {
      await this.file.readBytes(nameInFileOf(tensor)).catch(advised);
    } catch (error) {
      const reason = reasonOf(error);
      throw new Refusal(
        `${reason.startsWith("Tensor ") ? this.path : this.subjectOf(tensor)}: ${reason}`,
      );
    }
    throw new Refusal(`${this.subjectOf(tensor)} cannot be read.`);
  }

  /** Each lasts only until the next is asked for. */
  borrowedChunks(tensor: Listed, advance?: Advance): AsyncGenerator<Chunk> {
    return this.chunks(tensor, advance, true);
  }

  async *chunks(tensor: Listed, advance?: Advance, reuse = false): AsyncGenerator<Chunk> {
    await this.requireReadable(tensor);
    try {
      yield* chunksOf(this.file, tensor, advance, reuse);
    } catch (error) {
      const reason = `${this.subjectOf(tensor)}: ${reasonOf(error)}`;
      throw hasCode(error, "unreadable-source") ? new LostFile(reason) : new Refusal(reason);
    }
  }
}
