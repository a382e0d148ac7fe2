// Walks what a PyTorch file holds. Each tensor gets its keys as a name, and so does each plain value.

import { MAX_NESTING } from "../../tables.generated.js";
import { overLimit } from "../invalid.js";
import { MAX_HEADER_BYTES } from "../limits.js";
import type { Entry } from "../tensor-file.js";
import { arrayEntry, numberIn, objectsIn } from "./arrays.js";
import { type Child, childrenOfModule, childrenOfRecord } from "./records.js";
import type { Storages } from "./storages.js";
import { heldBy, tensorEntry } from "./tensors.js";
import { bytesIn, Call, entriesOf, Global, WholeFloat } from "./values.js";

// A few bytes of shared references can stand for any number of values.
const MOST_VALUES = 5_000_000;
const MOST_TENSORS = 500_000;
const LONGEST_KEY = 4;

const SUBJECT = "What the pickle stands for";

/** Undefined unless it is a single value that metadata can hold. */
function plainValueOf(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof WholeFloat) return value.value;
  if (value instanceof Global) return value.name;
  const bytes = bytesIn(value);
  return bytes === undefined ? numberIn(value) : `(${bytes.length} bytes)`;
}

/** A key that is no plain value, as an optimizer's are, goes by its place. */
function stepFor(key: unknown, place: number): string {
  const parts = Array.isArray(key)
    ? key.slice(0, LONGEST_KEY).map(plainValueOf)
    : [plainValueOf(key)];
  return parts.includes(undefined) ? String(place) : parts.map(String).join(",");
}

export class Flattener {
  readonly metadata = new Map<string, unknown>();
  readonly entries: Entry[] = [];
  /** The collections around the value in hand. */
  private readonly ancestors = new Set<unknown>();
  /** Records may all refer to each other, so each is listed only where it is first met. */
  private readonly listed = new Set<Call>();
  private values = 0;
  private characters = 0;

  constructor(private readonly storages: Storages) {}

  add(name: string, value: unknown): void {
    this.spend(1, name.length);
    if (value === undefined || this.ancestors.has(value) || this.addAsMetadata(name, value)) return;
    if (this.ancestors.size >= MAX_NESTING) throw overLimit(SUBJECT, `${MAX_NESTING} levels`);
    this.ancestors.add(value);
    const inner = heldBy(value) ?? objectsIn(value);
    if (inner !== undefined) this.add(name, inner);
    else if (!this.addAsTensor(name, value)) this.addChildren(name, value);
    this.ancestors.delete(value);
  }

  private addAsMetadata(name: string, value: unknown): boolean {
    const list = Array.isArray(value) ? value : undefined;
    this.spend(list?.length ?? 0, 0);
    const plain = (list ?? [value]).map(plainValueOf);
    if (plain.includes(undefined)) return false;
    for (const each of plain) this.spend(0, typeof each === "string" ? each.length : 0);
    this.metadata.set(name, list ? plain : plain[0]);
    return true;
  }

  private addAsTensor(name: string, value: unknown): boolean {
    const entry = tensorEntry(name, value, this.storages) ?? arrayEntry(name, value);
    if (!entry) return false;
    this.spend(entry.shape.length, 0);
    if (this.entries.push(entry) > MOST_TENSORS)
      throw overLimit(SUBJECT, `${MOST_TENSORS} tensors`);
    return true;
  }

  private childrenOf(value: unknown): Child[] {
    if (Array.isArray(value)) return [...value.entries()];
    const entries = entriesOf(value);
    if (entries || !(value instanceof Call)) return [...(entries ?? [])];
    const ofModule = childrenOfModule(value);
    if (ofModule || this.listed.has(value)) return ofModule ?? [];
    this.listed.add(value);
    return childrenOfRecord(value);
  }

  private addChildren(name: string, value: unknown): void {
    const children = this.childrenOf(value);
    // As for `torch.device("cpu")` and `torch.Size([3, 4])`.
    const isMadeOfOne = value instanceof Call && value.args.length === 1 && children.length === 1;
    if (isMadeOfOne && this.addAsMetadata(name, children[0]?.[1])) return;
    for (const [place, [key, child]] of children.entries()) {
      const step = stepFor(key, place);
      this.add(name === "" ? step : `${name}.${step}`, child);
    }
  }

  private spend(values: number, characters: number): void {
    this.values += values;
    this.characters += characters;
    if (this.values > MOST_VALUES) throw overLimit(SUBJECT, `${MOST_VALUES} values`);
    if (this.characters > MAX_HEADER_BYTES)
      throw overLimit(SUBJECT, `${MAX_HEADER_BYTES} characters`);
  }
}
