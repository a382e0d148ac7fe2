// NumPy's arrays and scalars, whose values lie in the pickle itself.

import { show } from "../../base/arguments.js";
import { partsAt } from "../../cast/one-element.js";
import { plainStorage } from "../../cast/storage.js";
import { invalidFile } from "../invalid.js";
import { dtypeOfDescriptor } from "../npy/descriptor.js";
import { plainEntry, unreadableEntry } from "../ranges/entries.js";
import { OpenSource } from "../source/source.js";
import type { Entry } from "../tensor-file.js";
import { narrowed } from "./literals.js";
import { asBytes, bytesIn, Call } from "./values.js";

interface Parts {
  readonly shape: unknown;
  readonly dtype: unknown;
  readonly isColumnMajor: boolean;
  readonly data: unknown;
}

function partsOf(value: unknown): Parts | undefined {
  if (!(value instanceof Call)) return undefined;
  const { args, state } = value;
  const maker = /^numpy\._?core\.(?:multiarray|numeric)\.(\w+)$/.exec(value.name)?.[1];
  if (maker === "scalar") return { shape: [], dtype: args[0], isColumnMajor: false, data: args[1] };
  if (maker === "_frombuffer")
    return { shape: args[2], dtype: args[1], isColumnMajor: args[3] === "F", data: args[0] };
  if (maker !== "_reconstruct" || !Array.isArray(state)) return undefined;
  const [shape, dtype, isColumnMajor, data] = state.slice(-4);
  return { shape, dtype, isColumnMajor: Boolean(isColumnMajor), data };
}

/** As an npy header has it, such as "<f4". */
function descriptorOf(dtype: unknown): string {
  if (!(dtype instanceof Call)) return "";
  const parts = [Array.isArray(dtype.state) ? dtype.state[1] : "", dtype.args[0]];
  return parts.map((part) => (typeof part === "string" ? part.slice(0, 20) : "?")).join("");
}

function layoutOf(descriptor: string) {
  const [, order, code] = /^([<>|=])(b1|[iu][1248]|f[248]|c8|c16)$/.exec(descriptor) ?? [];
  if (!code) return undefined;
  return { storage: plainStorage(dtypeOfDescriptor(code, undefined)), bigEndian: order === ">" };
}

/** The items of an array of Python's objects. */
export function objectsIn(value: unknown): unknown[] | undefined {
  const data = partsOf(value)?.data;
  return Array.isArray(data) ? data : undefined;
}

/** What a real scalar, such as `np.float32(0.5)`, is worth. */
export function numberIn(value: unknown): number | bigint | boolean | undefined {
  const parts = value instanceof Call && value.name.endsWith(".scalar") && partsOf(value);
  if (!parts) return undefined;
  const layout = layoutOf(descriptorOf(parts.dtype));
  const data = bytesIn(parts.data);
  if (
    !layout ||
    layout.bigEndian ||
    layout.storage.dtype.isComplex ||
    data?.length !== layout.storage.bytes
  )
    return undefined;
  const [number = 0] = partsAt({ storage: layout.storage, region: asBytes(data), length: 1 }, 0);
  return layout.storage.dtype.isBool ? number !== 0 : narrowed(number);
}

/** Undefined unless the value is an array or a scalar. */
export function arrayEntry(name: string, value: unknown): Entry | undefined {
  if (value instanceof Call && value.name === "numpy.ma.core._mareconstruct")
    return unreadableEntry(
      { name, rawDType: "masked", shape: [] },
      "is a masked array, which we don't read",
    );
  const parts = partsOf(value);
  if (!parts) return undefined;
  const heading = { name, rawDType: descriptorOf(parts.dtype), shape: parts.shape };
  const layout = layoutOf(heading.rawDType);
  if (!layout)
    return unreadableEntry(
      heading,
      `is a NumPy array of ${show(heading.rawDType)}, and only numbers can be read`,
    );
  const data = bytesIn(parts.data) ?? "";
  const entry = plainEntry(heading, { ...layout, columnMajor: parts.isColumnMajor }, () =>
    OpenSource.of(asBytes(data)),
  );
  if (entry.byteLength === data.length) return entry;
  throw invalidFile(
    `The array ${show(name)} needs ${entry.byteLength} bytes, but has ${data.length}.`,
  );
}
