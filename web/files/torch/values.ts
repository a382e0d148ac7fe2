// What a pickle stands for. None, bools, numbers and text are JavaScript's own; bytes are a
// Uint8Array; a tuple, a list or a set is an array; and a dict is a Map.

const LONGEST_NAME = 200;

/** A class or a function, such as "collections.OrderedDict". It is only a name. */
export class Global {
  readonly name: string;

  constructor(module: string, member?: string) {
    this.name = [module, member ?? []]
      .flat()
      .map((part) => part.slice(0, LONGEST_NAME))
      .join(".");
  }
}

/** A call that the pickle asks for, and what it then does to the result. Nothing is called. */
export class Call {
  state: unknown = undefined;
  items: unknown[] | undefined = undefined;
  entries: Map<unknown, unknown> | undefined = undefined;

  constructor(
    readonly callee: unknown,
    readonly args: readonly unknown[],
  ) {}

  /** Of what is called. Empty if that is itself computed. */
  get name(): string {
    return this.callee instanceof Global ? this.callee.name : "";
  }
}

/** A float that JavaScript's own number would pass for an int. */
export class WholeFloat {
  constructor(readonly value: number) {}
}

export const asFloat = (value: number): number | WholeFloat =>
  Number.isInteger(value) ? new WholeFloat(value) : value;

const sequenceKinds = new WeakMap<unknown[], "list" | "set">();

export function sequenceOf(kind: "list" | "set", items: unknown[]): unknown[] {
  sequenceKinds.set(items, kind);
  return items;
}

export const sequenceKindOf = (items: unknown[]) => sequenceKinds.get(items) ?? "tuple";

/** Something that lies outside the pickle, as a tensor's storage does. */
export class Reference {
  constructor(readonly id: unknown) {}
}

const isPair = (value: unknown): value is [unknown, unknown] =>
  Array.isArray(value) && value.length === 2;

const dictsOfPairs = new WeakMap<unknown[], Map<unknown, unknown>>();

/** The entries of a dict, or of an OrderedDict or another class like it. */
export function entriesOf(value: unknown): Map<unknown, unknown> | undefined {
  if (value instanceof Map) return value;
  if (!(value instanceof Call)) return undefined;
  if (value.entries || value.name !== "collections.OrderedDict") return value.entries;
  // Python 2 passes them as pairs.
  const [pairs = []] = value.args;
  if (!Array.isArray(pairs)) return undefined;
  if (!dictsOfPairs.has(pairs)) dictsOfPairs.set(pairs, new Map(pairs.filter(isPair)));
  return dictsOfPairs.get(pairs);
}

/** Before protocol 3, bytes are written as text, with a character for each. */
export function bytesIn(value: unknown): Uint8Array | string | undefined {
  if (value instanceof Uint8Array || typeof value === "string") return value;
  const makesBytes = /^(_codecs\.encode|(builtins|__builtin__)\.(bytes|bytearray))$/;
  if (!(value instanceof Call && makesBytes.test(value.name))) return undefined;
  const [first = ""] = value.args;
  const inner = first instanceof Call && first.name === "_codecs.encode" ? first.args[0] : first;
  return inner instanceof Call ? undefined : bytesIn(inner);
}

export function asBytes(bytes: Uint8Array | string): Uint8Array {
  if (typeof bytes !== "string") return bytes;
  const result = new Uint8Array(bytes.length);
  for (let i = 0; i < bytes.length; i++) result[i] = bytes.charCodeAt(i);
  return result;
}
