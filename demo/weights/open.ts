import { type DTypeName, listDTypes, TensorSpecError } from "tensorspec";
import { dequantized, type TensorFile } from "tensorspec/files";
import { toJson } from "../../web/cli/shared/json.js";
import { counted } from "../figures.js";
import { describeFailure } from "./failures.js";
import type { Opened } from "./messages.js";

const LONGEST_LIST = 8;
const LONGEST_TEXT = 100_000;

function textOf(value: unknown): string {
  if (Array.isArray(value) && value.length > LONGEST_LIST) return counted(value.length, "item");
  const text = typeof value === "object" ? toJson(value) : String(value);
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

type OpenAs = (dtype: DTypeName | undefined) => Promise<TensorFile>;

/** Undefined if it is an npy whose values have no dtype, or not this one. */
async function tryOpening(openAs: OpenAs, dtype?: DTypeName): Promise<TensorFile | undefined> {
  try {
    return await openAs(dtype);
  } catch (error) {
    const codes = ["ambiguous-dtype", "dtype-mismatch"];
    if (error instanceof TensorSpecError && codes.includes(error.code)) return undefined;
    throw error;
  }
}

const readableIn = (file: TensorFile | undefined): number =>
  file?.tensors.filter(({ dtype }) => dtype !== null).length ?? 0;

/** The dtypes of each width that makes more of the file readable, floats first. */
async function candidatesFor(openAs: OpenAs, plain: TensorFile | undefined): Promise<DTypeName[]> {
  if (plain && (plain.format !== "npz" || readableIn(plain) === plain.tensors.length)) return [];
  const sizes: number[] = [];
  for (const [size, dtype] of [
    [1, "uint8"],
    [2, "uint16"],
  ] as const)
    if (readableIn(await tryOpening(openAs, dtype)) > readableIn(plain)) sizes.push(size);
  return listDTypes()
    .filter(
      (type) => !type.isRef && type.isCastable && !type.isQuantized && sizes.includes(type.size),
    )
    .sort((a, b) => Number(b.isFloating) - Number(a.isFloating))
    .map(({ name }) => name);
}

/** If the weights can't be decoded, the stored tensors are still worth a look. */
async function weightsOf(
  stored: TensorFile | undefined,
): Promise<[TensorFile | undefined, undecoded?: string]> {
  try {
    return [stored && (await dequantized(stored))];
  } catch (error) {
    if (error instanceof TensorSpecError) return [stored, describeFailure(error)];
    throw error;
  }
}

export async function open(
  openAs: OpenAs,
  dtype: DTypeName | undefined,
): Promise<{ file: TensorFile | undefined; opened: Opened }> {
  const plain = await tryOpening(openAs);
  const [file, undecoded] = await weightsOf(dtype ? await tryOpening(openAs, dtype) : plain);
  return {
    file,
    opened: {
      tensors: file?.tensors ?? [],
      inputs: file?.inputs,
      outputs: file?.outputs,
      metadata: Object.entries(file?.metadata ?? {}).map(([key, value]) => [key, textOf(value)]),
      undecoded,
      candidates: await candidatesFor(openAs, plain),
    },
  };
}
