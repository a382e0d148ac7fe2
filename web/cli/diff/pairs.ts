// Which tensor of one checkpoint goes with which of the other.

import type { Listed } from "../shared/listed.js";

export type Pair = readonly [a: Listed | undefined, b: Listed | undefined];

/** What the names in each file start with, and those in the other don't. */
export interface Prefixes {
  readonly a: string;
  readonly b: string;
}

const MOST_PARTS = 4;

const without = (prefix: string, name: string): string =>
  name.startsWith(prefix) ? name.slice(prefix.length) : name;

/** Those that at least so many names have, shortest first. */
function commonPrefixes(tensors: readonly Listed[], least: number): string[] {
  const counts = new Map<string, number>();
  for (const { name } of tensors) {
    for (const { index } of [...name.matchAll(/[./]/g)].slice(0, MOST_PARTS)) {
      const prefix = name.slice(0, index + 1);
      counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    }
  }
  const common = [...counts].filter(([, count]) => count >= least).map(([prefix]) => prefix);
  return ["", ...common.sort((x, y) => x.length - y.length).slice(0, 4 * MOST_PARTS)];
}

/** For files with no name in common: the prefixes without which most of the smaller one's match. */
function prefixesOf(a: readonly Listed[], b: readonly Listed[]): Prefixes | undefined {
  const matchesWithout = (prefixes: Prefixes) => {
    const names = new Set(b.map(({ name }) => without(prefixes.b, name)));
    return a.filter(({ name }) => names.has(without(prefixes.a, name))).length;
  };
  if (matchesWithout({ a: "", b: "" }) > 0) return undefined;
  const least = Math.max(Math.min(a.length, b.length) / 2, 1);
  const ofB = commonPrefixes(b, least);
  let best: [Prefixes | undefined, number] = [undefined, least - 0.5];
  for (const prefixes of commonPrefixes(a, least).flatMap((x) =>
    ofB.map((y) => ({ a: x, b: y })),
  )) {
    const count = matchesWithout(prefixes);
    if (count > best[1]) best = [prefixes, count];
  }
  return best[0];
}

export function pairsOf(
  a: readonly Listed[],
  b: readonly Listed[],
): { pairs: Pair[]; prefixes?: Prefixes } {
  // A tensor with no name goes with the other file's only one.
  if (a.length === 1 && b.length === 1 && (a[0]?.name === "" || b[0]?.name === ""))
    return { pairs: [[a[0], b[0]]] };
  const prefixes = prefixesOf(a, b);
  const unpaired = new Map(b.map((tensor) => [tensor.name, tensor]));
  const take = (name: string) => {
    const tensor = unpaired.get(name);
    unpaired.delete(name);
    return tensor;
  };
  const pairs = a.map((tensor): Pair => {
    const rest = without(prefixes?.a ?? "", tensor.name);
    return [tensor, take(`${prefixes?.b ?? ""}${rest}`) ?? take(rest)];
  });
  return {
    pairs: [...pairs, ...Array.from(unpaired.values(), (tensor): Pair => [undefined, tensor])],
    prefixes,
  };
}
