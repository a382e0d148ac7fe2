// What a checkpoint holds, as a Python function that builds it. Whatever comes from the file is
// written as a literal, and a value that has no sure one is unknown.

import { infoOf, originOf, type TensorFile } from "../../files/tensor-file.js";
import { childrenOfModule } from "../../files/torch/records.js";
import type { Storages } from "../../files/torch/storages.js";
import { heldBy, tensorEntry } from "../../files/torch/tensors.js";
import { Call, entriesOf, sequenceKindOf, WholeFloat } from "../../files/torch/values.js";
import {
  boolLiteral,
  dictLiteral,
  floatLiteral,
  listLiteral,
  stringLiteral,
  UNKNOWN,
} from "../settings/literal.js";

export const MOST_TENSORS = 5_000;
const MOST_VALUES = 20_000;
const MOST_LEVELS = 16;
const LONGEST_TEXT = 10_000;
// A longer list is a log or a data set, and a longer table of numbered entries is an optimizer's.
const [LONGEST_LIST, MOST_NUMBERED] = [1_000, 64];
const COUNTER = "num_batches_tracked";
const LONE_SURROGATE = /\p{Cs}/u;

const NO_STORAGES: Storages = {
  isBigEndian: false,
  opener: () => () => {
    throw new Error("Only a checkpoint's header is read.");
  },
};

const tensorLiteral = ({ dtype, shape }: Pick<TensorFile["tensors"][number], "dtype" | "shape">) =>
  dtype ? `tensor(${[stringLiteral(dtype), ...shape]})` : UNKNOWN;

function scalarLiteral(value: unknown): string | undefined {
  if (value === null) return "None";
  if (value instanceof WholeFloat) return floatLiteral(value.value);
  if (typeof value === "boolean") return boolLiteral(value);
  if (typeof value === "number")
    return Number.isSafeInteger(value) ? String(value) : floatLiteral(value);
  return typeof value === "string" && value.length <= LONGEST_TEXT && !LONE_SURROGATE.test(value)
    ? stringLiteral(value)
    : undefined;
}

/** The counters that a state dict must have, since its `_metadata` says that their layers are new. */
function countersOf({ state }: Call): [string, string][] {
  const layers = entriesOf(entriesOf(state)?.get("_metadata")) ?? [];
  return [...layers]
    .filter(([path, facts]) => scalarLiteral(path) && entriesOf(facts)?.get("version") === 2)
    .map(([path]) => [stringLiteral(path ? `${path}.${COUNTER}` : COUNTER), "0"]);
}

class Writer {
  private values = 0;
  private readonly ancestors = new Set<unknown>();

  write(value: unknown): string {
    if (++this.values > MOST_VALUES) return UNKNOWN;
    const scalar = scalarLiteral(value);
    if (scalar || this.ancestors.has(value) || this.ancestors.size === MOST_LEVELS)
      return scalar ?? UNKNOWN;
    this.ancestors.add(value);
    const literal = Array.isArray(value) ? this.sequence(value) : this.object(value);
    this.ancestors.delete(value);
    return literal;
  }

  private sequence(items: unknown[]): string {
    const kind = sequenceKindOf(items);
    if (kind === "set" || items.length > LONGEST_LIST) return UNKNOWN;
    const literals = items.map((each) => this.write(each));
    return kind === "list" ? listLiteral(literals) : `(${literals.map((e) => `${e},`).join("")})`;
  }

  private object(value: unknown): string {
    if (value instanceof Map) return this.dict(value);
    if (!(value instanceof Call)) return UNKNOWN;
    const held = heldBy(value);
    if (held !== undefined) return this.write(held);
    const entry = tensorEntry("", value, NO_STORAGES);
    if (entry) return tensorLiteral(infoOf(entry));
    if (childrenOfModule(value)) return `module(${this.dict(new Map(this.stateOf(value, "", 0)))})`;
    if (value.name === "torch.Size") return this.write(value.args[0]);
    if (value.name === "argparse.Namespace")
      return `namespace(${this.write(value.state ?? new Map())})`;
    if (value.name !== "collections.OrderedDict") return UNKNOWN;
    const dict = this.dict(entriesOf(value));
    const counters = dict === UNKNOWN ? [] : countersOf(value).slice(0, MOST_TENSORS);
    return counters.length > 0 ? `versioned(${dict},${dictLiteral(counters)})` : dict;
  }

  private dict(entries: Map<unknown, unknown> | undefined): string {
    if (!entries || entries.size > MOST_TENSORS || this.values > MOST_VALUES) return UNKNOWN;
    const keys = [...entries.keys()];
    const isNumbered = keys.some((key) => typeof key !== "string");
    if ((isNumbered && keys.length > MOST_NUMBERED) || !keys.every(scalarLiteral)) return UNKNOWN;
    return dictLiteral(keys.map((key) => [scalarLiteral(key) ?? "", this.write(entries.get(key))]));
  }

  /** A whole module's `state_dict()`. */
  private *stateOf(module: Call, prefix: string, depth: number): Generator<[string, unknown]> {
    for (const [key, child] of childrenOfModule(module) ?? []) {
      if (depth === MOST_LEVELS) this.values = MOST_VALUES;
      if (++this.values > MOST_VALUES) return;
      if (child instanceof Call && childrenOfModule(child))
        yield* this.stateOf(child, `${prefix}${key}.`, depth + 1);
      else if (child !== undefined) yield [`${prefix}${key}`, child];
    }
  }
}

/** Undefined if the file has too many tensors. */
export function checkpointLiteral(file: TensorFile): string | undefined {
  const { pickled } = originOf(file);
  if (pickled === undefined && file.tensors.length > MOST_TENSORS) return undefined;
  const body =
    pickled === undefined
      ? dictLiteral(file.tensors.map((each) => [stringLiteral(each.name), tensorLiteral(each)]))
      : new Writer().write(pickled);
  if (body === UNKNOWN && file.tensors.length > MOST_TENSORS) return undefined;
  return dictLiteral([
    ['"format"', stringLiteral(file.format)],
    ['"make"', `lambda tensor,versioned,module,namespace:${body}`],
  ]);
}
