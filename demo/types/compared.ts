import {
  explainSubtype,
  type FullType,
  formatFullType,
  isEqual,
  isSubtype,
  parseFullType,
} from "tensorspec/graph";
import { type Child, h } from "../dom.js";
import { wordsFor } from "../faults.js";
import { callout, code, hint } from "../widgets.js";
import { isWarning } from "./pasted.js";

/** A long type may wrap after any bracket that opens. */
const written = (type: FullType): Child =>
  formatFullType(type)
    .split(/(?<=\[)/)
    .map((part) => [part, h("wbr")]);

/** A type in our notation, with the argument at `path` marked. */
function marked(type: FullType, path: readonly number[]): Child {
  const [index, ...rest] = path;
  const { args = [], ...head } = type;
  if (index === undefined || index >= args.length || type.typeId === "TFT_ENCODED")
    return h("mark", {}, written(type));
  return [
    formatFullType(head),
    "[",
    h("wbr"),
    args.map((arg, at) => [at > 0 && ", ", at === index ? marked(arg, rest) : written(arg)]),
    "]",
  ];
}

const markedPair = (a: FullType, b: FullType, path: readonly number[]): Child =>
  Object.entries({ A: a, B: b }).map(([name, type]) =>
    h("p", {}, `${name}: `, code(marked(type, path))),
  );

const isLegacyVariant = ({ typeId, args }: FullType): boolean =>
  typeId === "TFT_TENSOR" && args?.[0]?.typeId === "TFT_LEGACY_VARIANT";

/** The first place where only a TENSOR[LEGACY_VARIANT] that stands for any type lets the two agree. */
function legacyClash(a: FullType, b: FullType): number[] | undefined {
  if (isLegacyVariant(a) !== isLegacyVariant(b)) {
    const [legacy, other] = isLegacyVariant(a) ? [a, b] : [b, a];
    const isOwnEncoding = other.typeId === "TFT_ENCODED" && isEqual(other.args?.[1] ?? {}, legacy);
    return isOwnEncoding || isSubtype(legacy, other) ? undefined : [];
  }
  for (const [index, arg] of (a.args ?? []).entries()) {
    const path = legacyClash(arg, b.args?.[index] ?? {});
    if (path) return [index, ...path];
  }
  return undefined;
}

function legacyVerdict(a: FullType, b: FullType, path: readonly number[]): Child {
  return callout(
    "warning",
    "These agree only because ",
    code("TENSOR[LEGACY_VARIANT]"),
    " may stand for any type. It is a variant whose contents nobody declared, such as a tensor list.",
    markedPair(a, b, path),
    h(
      "p",
      {},
      "TensorFlow 2.9 has no such rule, and logs “Type inference failed” when the arms of a ",
      code("tf.cond"),
      " hold these. The graph still runs. From 2.10 on, TensorFlow accepts the pair.",
    ),
  );
}

function verdict(a: FullType, b: FullType): Child {
  const failure = explainSubtype(a, b);
  if (failure && !isSubtype(b, a)) {
    const words = ["Neither is a subtype of the other. ", failure.message];
    return callout("error", words, markedPair(a, b, failure.path));
  }
  const path = legacyClash(a, b);
  if (path) return legacyVerdict(a, b, path);
  if (failure) return callout("ok", "B is a subtype of A, though not A of B. ", failure.message);
  return callout("ok", isEqual(a, b) ? "A and B are equal." : "A is a subtype of B.");
}

function read(text: string, name: string): { type?: FullType; instead?: Child } {
  if (text.trim() === "") return { instead: hint(`Type ${name} is empty. Try TENSOR[INT32].`) };
  try {
    return { type: parseFullType(text) };
  } catch (error) {
    const words = isWarning(text)
      ? "This warning is cut short or garbled. Paste all of it, down to “while inferring type of node”."
      : wordsFor(error);
    return { instead: callout("error", `Type ${name}. ${words}`) };
  }
}

export function compared(first: string, second: string): Child {
  const [a, b] = [read(first, "A"), read(second, "B")];
  return a.type && b.type ? verdict(a.type, b.type) : [a.instead, b.instead];
}
