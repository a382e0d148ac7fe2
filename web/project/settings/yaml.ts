// A YAML document as the Python value that PyYAML builds from it.

import { isAlias, isMap, isScalar, isSeq, parseDocument, type YAMLMap } from "yaml";
import { MAX_TEXT_LENGTH } from "../../tables.generated.js";
import { dictLiteral, listLiteral, UNKNOWN } from "./literal.js";
import { type Dialect, impliedTag, scalarLiteral } from "./yaml-scalars.js";

interface Value {
  readonly literal: string;
  /** The mappings that it gives to a `<<` key, the weakest first. Undefined if it can't be merged. */
  readonly mappings?: readonly ReadonlyMap<string, string>[];
}

// A few aliases can stand for billions of values. This counts each value once for each level around it.
const MOST_WRITTEN = 16 * MAX_TEXT_LENGTH;

const tagOf = (node: { tag?: string }): string | undefined =>
  node.tag?.replace("tag:yaml.org,2002:", "");

class Builder {
  private readonly anchors = new Map<string, Value>();
  private written = 0;

  constructor(private readonly dialect: Dialect) {}

  build(node: unknown): Value {
    const value = isAlias(node) ? this.anchors.get(node.source) : this.buildAfresh(node);
    if (!value) throw new Error("An alias has no anchor, or lies within it.");
    this.written += value.literal.length;
    if (this.written > MOST_WRITTEN) throw new Error("The aliases stand for too much.");
    const anchor = (node as { anchor?: string } | null)?.anchor;
    if (anchor) this.anchors.set(anchor, value);
    return value;
  }

  private buildAfresh(node: unknown): Value {
    if (isScalar(node)) {
      const text = node.source ?? "";
      const implied = node.type === "PLAIN" ? impliedTag(text, this.dialect) : "str";
      return { literal: scalarLiteral(tagOf(node) ?? implied, text) };
    }
    if (isMap(node)) {
      const pairs = this.pairsOf(node);
      const isPlain = (tagOf(node) ?? "map") === "map";
      return { literal: isPlain ? dictLiteral(pairs) : UNKNOWN, mappings: [pairs] };
    }
    if (!isSeq(node)) return { literal: "None" };
    const items = node.items.map((item) => this.build(item));
    const literals = items.map(({ literal }) => literal);
    const tag = tagOf(node) ?? "seq";
    if (tag === "python/tuple")
      return { literal: `(${literals.map((each) => `${each},`).join("")})` };
    if (tag !== "seq") return { literal: UNKNOWN };
    const mappings = items.every((item) => item.literal.startsWith("{"))
      ? items.toReversed().flatMap((item) => item.mappings ?? [])
      : undefined;
    return { literal: listLiteral(literals), mappings };
  }

  private pairsOf(node: YAMLMap): Map<string, string> {
    const merged: ReadonlyMap<string, string>[] = [];
    const own = new Map<string, string>();
    for (const { key, value } of node.items) {
      if (isScalar(key) && key.type === "PLAIN" && key.source === "<<") {
        const { mappings } = this.build(value);
        if (!mappings) throw new Error("Only mappings can be merged.");
        for (const mapping of mappings) merged.push(mapping);
      } else own.set(this.build(key).literal, this.build(value).literal);
    }
    return new Map([...merged, own].flatMap((pairs) => [...pairs]));
  }
}

/** Throws if it is not one YAML document. */
export function yamlLiteral(text: string, dialect: Dialect): string {
  const { contents, errors } = parseDocument(text, {
    schema: "failsafe",
    uniqueKeys: false,
    prettyErrors: false,
  });
  if (errors[0]) throw errors[0];
  return new Builder(dialect).build(contents).literal;
}
