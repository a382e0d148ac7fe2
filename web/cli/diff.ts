import { overallLikeness } from "tensorspec/testing";
import { CHECKPOINT_OPTIONS, Checkpoint } from "./checkpoint.js";
import { type Call, type Command, EXIT } from "./command.js";
import { pairsOf } from "./diff/pairs.js";
import { describeFindings } from "./diff/report.js";
import { judge } from "./diff/verdict.js";
import { THREADS_OPTION, withReaders } from "./readers/readers.js";
import { Refusal } from "./refusal.js";
import { FILTER_OPTIONS, RENAME_OPTION, Selection } from "./selection.js";
import { elementsOf, holdsFloats, type Listed } from "./shared/listed.js";
import { readThreads } from "./threads.js";

function readBound(options: Call["options"], name: string): number | undefined {
  const text = options[name];
  if (typeof text !== "string") return undefined;
  const bound = Number(text);
  if (text.trim() !== "" && bound >= 0 && bound < Infinity) return bound;
  throw new Refusal(`--${name} takes a number of 0 or more, such as 1e-3, not "${text}".`);
}

/** By their new names. A pattern for an old one must choose its partner in the other file too. */
function oldNamesIn({ tensors }: Checkpoint, selection: Selection): Map<string, string> {
  const pairs = tensors.map(({ name }) => [selection.renamed(name), name] as const);
  return new Map(pairs.filter(([renamed, old]) => renamed !== old));
}

export const diff: Command = {
  operands: { usage: "A B", least: 2, most: 2 },
  summary: "Compare two checkpoints' names, shapes and values",
  details: [
    "Their formats and dtypes may differ. Values are close if |a - b| <= atol + rtol * |b|, and NaN",
    "matches NaN. By default the tolerance is PyTorch's, for the coarser of the two dtypes, but atol is",
    "at most rtol times b's root mean square. If you give only one bound, the other is 0.",
    "Quantized weights are compared as the values that they stand for. Metadata is not compared.",
  ],
  options: {
    rtol: { value: "N", help: "The relative tolerance" },
    atol: { value: "N", help: "The absolute tolerance" },
    all: { help: "List the tensors that are close too" },
    ...THREADS_OPTION,
    ...FILTER_OPTIONS,
    ...RENAME_OPTION,
    ...CHECKPOINT_OPTIONS,
  },

  async run({ operands: [pathA = "", pathB = ""], options, lists }) {
    const bounds = { rtol: readBound(options, "rtol"), atol: readBound(options, "atol") };
    const [selection, threads] = [new Selection(lists), readThreads(options)];
    const [a, b] = [await Checkpoint.open(pathA, options), await Checkpoint.open(pathB, options)];
    const both = [
      a.narrowed(selection, oldNamesIn(b, selection)),
      b.narrowed(selection, oldNamesIn(a, selection)),
    ] as const;
    selection.requireAllUsed();
    const { pairs, prefixes } = pairsOf(both[0].tensors, both[1].tensors);
    if (pairs.length === 0) throw new Refusal("There is no tensor to compare.");
    const shared = pairs.filter((pair) => pair.every(Boolean)) as [Listed, Listed][];
    const findings = await withReaders(
      both,
      { tensors: shared.map(([a]) => a), threads },
      (readers) => Promise.all(pairs.map((pair) => judge(both, pair, bounds, readers))),
    );
    // Counts, ids and constants such as a mask's -3e38 would swamp the weights.
    const { relativeError, cosine } = overallLikeness(
      findings.flatMap(({ b, comparison }) =>
        comparison && b && holdsFloats(b) && elementsOf(b) > 1 ? comparison : [],
      ),
    );
    const total = { relativeError, cosine };
    const ok = !prefixes && findings.every(({ verdict }) => verdict === "close");
    const isWhole = findings.every(({ verdict }) => verdict !== "unreadable");
    const paths = both.map(({ path }) => path);
    return {
      status: isWhole ? (ok ? EXIT.ok : EXIT.findings) : EXIT.refused,
      json: { ok, prefixes, total, tensors: findings },
      lines: describeFindings(findings, paths, { prefixes, total, listsAll: options.all === true }),
    };
  },
};
