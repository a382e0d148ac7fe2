import { readEntries, readName, readObject, readString, show } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { toEntry } from "../dtype/dtype.js";
import type { DTypeLike } from "../dtype/types.js";
import type { ShapeLike, TensorLike } from "../shape/types.js";
import { writeShape } from "../shape/write.js";
import { unwrap } from "../wasm/module.js";
import { core, scratch } from "../wasm/root.js";
import { parseDType } from "./names.js";
import { parseSpec } from "./shapes.js";

/** A dtype's id, or -1 for any, and a shape that is yet to be checked. */
type Described = [id: number, shape: unknown];

// ONNX Runtime reads the -1 of an unknown size as unsigned.
const ORT_UNKNOWN: readonly unknown[] = [2 ** 32 - 1, -1, ""];

function idOfOrtType(type: unknown): number {
  return toEntry(parseDType(readString(type, "type"), { dialect: "onnxruntime-web" })).id;
}

function readSpecs(specs: unknown): [name: string, ...Described][] {
  if (Array.isArray(specs)) {
    return Array.from(specs, (entry) => {
      const { name, type, shape = null } = readObject(entry, "An input's metadata");
      const sizes = Array.isArray(shape)
        ? shape.map((size) => (ORT_UNKNOWN.includes(size) ? null : size))
        : shape;
      return [
        readString(name, "An input's name"),
        type === undefined ? -1 : idOfOrtType(type),
        sizes,
      ];
    });
  }
  return readEntries(specs, "The specs").map(([name, spec]) => {
    const { dtype, shape } =
      typeof spec === "string" ? parseSpec(spec) : readObject(spec, `The spec of ${show(name)}`);
    return [name, toEntry(dtype).id, shape];
  });
}

function describe(name: string, tensors: Map<string, unknown>): Described {
  if (tensors.get(name) === undefined) {
    const given = [...tensors.keys()].slice(0, 20).map(show).join(", ");
    throw new TensorSpecError(
      "invalid-argument",
      `The tensor ${show(name)} is missing.`,
      `The tensors given are: ${given || "none"}.`,
    );
  }
  const tensor = readObject(tensors.get(name), `The tensor ${show(name)}`);
  return "dims" in tensor
    ? [idOfOrtType(tensor.type), tensor.dims]
    : [toEntry(tensor.dtype).id, tensor.shape];
}

/**
 * Checks tensors against their specs, and returns the size that each name took. `specs` may be ONNX
 * Runtime's `inputMetadata`. Tensors that have no spec are ignored.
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
    | readonly { name: string; type?: string; shape?: ShapeLike }[],
  tensors: Readonly<Record<string, TensorLike>>,
): Record<string, number> {
  const wanted = readSpecs(specs);
  const given = new Map(readEntries(tensors, "The tensors"));
  const pairs = wanted.map(([name, ...spec]) => ({ name, both: [spec, describe(name, given)] }));
  const area = scratch().begin();
  for (const { name, both } of pairs) {
    area.push(area.intern(readName(name, "A tensor's name")));
    for (const [id, shape] of both) writeShape(area.push(id), shape);
  }
  area.end();
  return Object.fromEntries(unwrap(core().matchSpecs(pairs.length)));
}
