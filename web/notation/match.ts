import {
  type Fields,
  readBoolean,
  readEntries,
  readName,
  readObject,
  readOptions,
  readString,
  show,
} from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { type DTypeRecord, resolveDType } from "../dtype/dtype.js";
import { dtypeOfTensor, isOnnxTensor, shapeOfTensor, type TensorLike } from "../dtype/spec.js";
import type { DTypeLike } from "../dtype/types.js";
import { addShape } from "../shape/codes.js";
import { isSizeName } from "../shape/read.js";
import type { ShapeLike } from "../shape/types.js";
import { ABSENT } from "../tables.generated.js";
import { notationCore } from "../wasm/notation.js";
import { parseDType } from "./names.js";
import { parseSpec } from "./shapes.js";

interface Spec {
  name: string;
  /** Undefined where any will do. */
  dtype: DTypeRecord | undefined;
  /** Yet to be checked. */
  shape: unknown;
  isOnnxRuntimes?: boolean;
}

// ONNX Runtime reads -1 as unsigned, and passes on whatever an exporter called an unknown size.
function isUnknownInMetadata(size: unknown): boolean {
  return typeof size === "string"
    ? !isSizeName(size)
    : size === -1 || size === -1n || size === 2 ** 32 - 1;
}

/** One of ONNX Runtime's `inputMetadata`, or of TensorFlow.js's `model.inputs`. */
function readMetadata(entry: unknown): Spec {
  const fields = readObject(entry, "An input's metadata");
  const type = fields.type ?? fields.dtype;
  const shape = fields.shape ?? fields.dims ?? null;
  const dtype = typeof type === "string" ? parseDType(type, { dialect: "onnxruntime-web" }) : type;
  return {
    name: readString(fields.name, "An input's name"),
    dtype: dtype === undefined ? undefined : resolveDType(dtype),
    shape: Array.isArray(shape)
      ? shape.map((size) => (isUnknownInMetadata(size) ? null : size))
      : shape,
    isOnnxRuntimes: fields.type !== undefined,
  };
}

function readSpecs(specs: unknown): Spec[] {
  if (Array.isArray(specs)) return Array.from(specs, readMetadata);
  return readEntries(specs, "The specs").map(([name, spec]) => {
    const { dtype, shape } =
      typeof spec === "string" ? parseSpec(spec) : readObject(spec, `The spec of ${show(name)}`);
    return { name, dtype: resolveDType(dtype), shape };
  });
}

function findTensor(name: string, tensors: Map<string, unknown>): Fields {
  if (tensors.get(name) !== undefined)
    return readObject(tensors.get(name), `The tensor ${show(name)}`);
  const given = [...tensors.keys()].slice(0, 20).map(show).join(", ");
  throw new TensorSpecError(
    "invalid-argument",
    `The tensor ${show(name)} is missing.`,
    `The tensors given are: ${given || "none"}.`,
  );
}

function refuseExtra(wanted: readonly Spec[], given: Map<string, unknown>): void {
  const names = wanted.map(({ name }) => name);
  const extra = [...given.keys()].find((name) => !names.includes(name));
  if (extra === undefined) return;
  const help = `The specs are for: ${names.slice(0, 20).map(show).join(", ") || "none"}.`;
  throw new TensorSpecError("invalid-argument", `The tensor ${show(extra)} has no spec.`, help);
}

/**
 * Checks tensors against their specs, and returns the size that each name took. `specs` may be ONNX
 * Runtime's `inputMetadata`, or TensorFlow.js's `model.inputs`. Tensors that have no spec are ignored,
 * unless `allowExtra` is false.
 *
 * @throws {@link TensorSpecError} `shape-mismatch` or `dtype-mismatch`, naming the tensors at odds.
 * @example
 * ```ts
 * const ids = { dtype: "int64", shape: [2, 128] } as const;
 * matchSpecs({ ids: "int64[batch, seq]" }, { ids }); // { batch: 2, seq: 128 }
 * ```
 */
export function matchSpecs(
  specs:
    | Readonly<Record<string, string | { dtype: DTypeLike; shape: ShapeLike }>>
    | readonly { name: string; type?: string; dtype?: string | DTypeLike; shape?: ShapeLike }[],
  tensors: Readonly<Record<string, TensorLike>>,
  options?: { allowExtra?: boolean },
): Record<string, number> {
  const allowsExtra = readBoolean(
    readOptions(options, ["allowExtra"]).allowExtra,
    "allowExtra",
    true,
  );
  const wanted = readSpecs(specs);
  const given = new Map(readEntries(tensors, "The tensors"));
  const message = notationCore.begin();
  for (const { name, dtype, shape, isOnnxRuntimes = false } of wanted) {
    const tensor = findTensor(name, given);
    message.addText(readName(name, "A tensor's name"));
    addShape(message.add(dtype?.id ?? ABSENT), shape);
    addShape(message.add(dtypeOfTensor(tensor).id), shapeOfTensor(tensor));
    message.addFlag(isOnnxRuntimes || isOnnxTensor(tensor));
  }
  if (!allowsExtra) refuseExtra(wanted, given);
  return Object.fromEntries(
    notationCore.query<[string, number][]>((core) => core.matchSpecs(), message),
  );
}
