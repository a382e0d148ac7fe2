// The calls by which PyTorch rebuilds a tensor, read as descriptions of it.

import { isCount, isCounts, show } from "../../base/arguments.js";
import { invalidFile } from "../invalid.js";
import { plainEntry, unreadableEntry } from "../ranges/entries.js";
import { extentOf, viewOn } from "../ranges/strided.js";
import type { Entry } from "../tensor-file.js";
import { isStorage, type Storages, storageFor, storageIdOf } from "./storages.js";
import { Call, entriesOf, Global, Reference } from "./values.js";

/** These take a tensor or an array first, and add nothing to its values. */
const WRAPPERS =
  /^torch\.(nn\.parameter\.Parameter|_utils\._rebuild_(parameter|parameter_with_state|device_tensor_from_\w+))$/;

const dtypeNamedBy = (value: unknown): string | undefined =>
  value instanceof Global ? value.name.replace(/^torch\./, "") : undefined;

/** A tuple or a torch.Size. Empty if it is neither. */
function shapeIn(value: unknown): number[] {
  const sizes = value instanceof Call && value.name === "torch.Size" ? value.args[0] : value;
  return isCounts(sizes) ? sizes : [];
}

/** What a parameter, or a tensor of a subclass, holds. Undefined for any other value. */
export function heldBy(value: unknown): unknown {
  if (!(value instanceof Call)) return undefined;
  const [first, , args] = value.args;
  if (WRAPPERS.test(value.name)) return first;
  const isOfSubclass = /^torch\._?tensor\._rebuild_from_type(_v2)?$/.test(value.name);
  return isOfSubclass && Array.isArray(args) ? new Call(first, args) : undefined;
}

interface Dense {
  readonly reference: unknown;
  readonly offset: unknown;
  readonly shape: unknown;
  readonly strides: unknown;
  /** If it is not the storage's. */
  readonly dtype?: string;
  /** Says whether its values are yet to be negated or conjugated. */
  readonly flags?: unknown;
}

function denseEntry(name: string, dense: Dense, storages: Storages): Entry {
  const { reference, offset, shape, strides } = dense;
  if (!(reference instanceof Reference && isStorage(reference)))
    throw invalidFile(`Tensor ${show(name)} has no storage.`);
  const id = storageIdOf(reference);
  const open = storages.opener(id);
  const dtype = dense.dtype ?? id.dtype;
  const heading = { name, rawDType: `torch.${dtype}`, shape };
  const storage = storageFor(dtype);
  if (!storage)
    return unreadableEntry(heading, `has the dtype ${show(dtype)}, which we don't read`);
  if (["neg", "conj"].some((flag) => entriesOf(dense.flags)?.get(flag)))
    return unreadableEntry(heading, "is a negated or conjugated view", "Save a clone of it.");
  if (!isCount(offset) || !isCounts(shape) || !isCounts(strides) || shape.length !== strides.length)
    throw invalidFile(`The offset, the shape or the strides of tensor ${show(name)} are damaged.`);
  const view = { offset: id.first + offset, shape, strides };
  if (extentOf(view) * storage.bytes > id.byteLength)
    throw invalidFile(
      `Tensor ${show(name)} needs ${extentOf(view) * storage.bytes} bytes, but its storage has ${id.byteLength}.`,
    );
  // PyTorch counts a byte of two float4s as one element.
  const unpacked = [...shape.slice(0, -1), (shape.at(-1) ?? 1) * storage.elements];
  return plainEntry(
    storage.elements > 1 ? { ...heading, shape: unpacked } : heading,
    { storage, bigEndian: storages.isBigEndian && storage.bytes > 1 },
    () => viewOn(open(), view, storage.bytes),
  );
}

function unreadable(name: string, kind: string, args: readonly unknown[]): Entry {
  const refuse = (rawDType: string, shape: unknown, reason: string, help?: string) =>
    unreadableEntry({ name, rawDType, shape: shapeIn(shape) }, reason, help);
  const [first, second, third] = args;
  if (kind === "qtensor") {
    const dtype =
      first instanceof Reference && isStorage(first) ? storageIdOf(first).dtype : "quantized";
    return refuse(
      `torch.${dtype}`,
      third,
      "is quantized in PyTorch's own way, which we don't read",
      "Save what its dequantize() gives.",
    );
  }
  if (kind.startsWith("sparse"))
    return refuse(
      "torch.sparse",
      Array.isArray(second) && second.slice(0, 4).find((each) => shapeIn(each).length > 0),
      "is sparse, which we don't read",
      "Save what its to_dense() gives.",
    );
  if (kind.startsWith("meta"))
    return refuse(
      `torch.${dtypeNamedBy(first)}`,
      second,
      "was on the meta device, so it has no values",
    );
  if (kind === "wrapper_subclass")
    return refuse(
      `torch.${dtypeNamedBy(second)}`,
      third,
      `is a ${show(dtypeNamedBy(first))}, whose values only that class can read`,
    );
  return refuse("torch.unknown", [], `is made by ${show(`_rebuild_${kind}`)}, which we don't read`);
}

/** Undefined unless the value is a tensor, or a storage by itself. */
export function tensorEntry(name: string, value: unknown, storages: Storages): Entry | undefined {
  if (value instanceof Reference && isStorage(value)) {
    const { dtype, byteLength, first } = storageIdOf(value);
    const shape = [byteLength / (storageFor(dtype)?.bytes ?? 1) - first];
    return denseEntry(name, { reference: value, offset: 0, shape, strides: [1] }, storages);
  }
  if (!(value instanceof Call)) return undefined;
  if (value.name.startsWith("torch.nn.parameter.Uninitialized"))
    return unreadableEntry(
      { name, rawDType: "torch.unknown", shape: [] },
      "is of a lazy layer that has not run, so it has no values",
    );
  const kind = /^torch\._utils\._rebuild_(\w+)$/.exec(value.name)?.[1];
  if (!kind) return undefined;
  if (!/^tensor(_v[23])?$/.test(kind)) return unreadable(name, kind, value.args);
  const [reference, offset, shape, strides, , , seventh, eighth] = value.args;
  const rest =
    kind === "tensor_v3"
      ? { dtype: dtypeNamedBy(seventh) ?? "", flags: eighth }
      : { flags: seventh };
  return denseEntry(name, { reference, offset, shape, strides, ...rest }, storages);
}
