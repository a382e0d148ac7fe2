import { asDType } from "tensorspec";
import type { Summary } from "tensorspec/testing";
import { type Child, h, styled } from "../dom.js";
import { counted, figure, grouped, percent } from "../figures.js";
import { code, facts, hint, table } from "../widgets.js";
import { histogram } from "./histogram.js";
import type { Analysis, CastLoss, Listed } from "./messages.js";

function share(part: number, count: number): Child {
  return part === 0 ? "none" : h("b", {}, `${grouped(part)} (${percent(part / count)})`);
}

/** The usual number of figures, or more if it takes more to tell the values apart. */
function digitsFor({ min, max }: Summary, usual: number): number {
  if (min === null || max === null || min === max) return usual;
  const shared = Math.log10(Math.max(-min, max) / (max - min));
  return Math.min(Math.max(usual, Math.ceil(shared) + 3), 17);
}

function statistics(summary: Summary): Child {
  const { count, nan, infinite, zeros, min, max, mean, std } = summary;
  const digits = digitsFor(summary, 4);
  const measure = (name: string, value: number | null, figures = digits) =>
    value === null ? [] : [[name, figure(value, figures)] as const];
  return facts([
    ["Values", grouped(count)],
    ...measure("Least", min),
    ...measure("Greatest", max),
    ...measure("Mean", mean),
    ...measure("Deviation", std, 4),
    ["Zeros", share(zeros, count)],
    ["NaN or infinite", share(nan + infinite, count)],
  ]);
}

function spread({ min, max, histogram: bins }: Summary, first: Analysis["first"]): Child {
  if (bins) return histogram(bins);
  if (min === null) return null;
  // The statistics are float64, which may not tell large integers apart.
  const isRounded = typeof first[0] === "bigint" && !Number.isSafeInteger(min);
  return hint(
    min === max && !isRounded
      ? `Every finite value is ${figure(min)}.`
      : "The range of these values is too narrow or too wide to draw.",
  );
}

function castTable(casts: readonly CastLoss[], count: number): Child {
  const rows = casts.map(({ dtype, overflow, vanish, worstError }) => [
    dtype,
    share(overflow, count),
    share(vanish, count),
    overflow === count ? "–" : figure(worstError, 3),
  ]);
  return (
    rows.length > 0 && [
      h("h3", {}, "What a cast would lose"),
      table("Losses from a cast", ["Cast to", "Overflow", "Become 0", "Worst finite error"], rows),
    ]
  );
}

function scaledTable({ losses, rowLength }: NonNullable<Analysis["scaled"]>): Child {
  const bar = (fraction: number) =>
    styled(h("span", { class: "bar" }), { width: `${100 * Math.sqrt(Math.min(fraction, 1))}%` });
  const rows = losses.map(({ format, bits, errors, misfit }) => [
    format,
    figure(bits, 3),
    [
      errors && `${figure(100 * errors.relative, 3)}% `,
      misfit && h("em", { class: "tag" }, `too ${misfit}`),
      errors && bar(errors.relative),
    ],
    errors ? figure(errors.worst, 3) : "–",
  ]);
  const misfit = losses.find((each) => each.misfit)?.misfit;
  return (
    rows.length > 0 && [
      h("h3", {}, "What quantizing would lose"),
      table(
        "Losses from quantizing",
        ["Format", "Bits a weight", "Error", "Worst error"],
        rows,
        "scaled",
      ),
      hint(
        "Bits include the scales. The error is a root mean square, as a share of the weights’ own, ",
        "and its bar is drawn by the square root. ",
        misfit && `Where it says so, these weights are too ${misfit} for the format’s scales. `,
        `A row has ${counted(rowLength, "value")}, and a GGUF format is listed only if its blocks divide that.`,
      ),
    ]
  );
}

function caveat({ dtype, blockFormat, quantization }: Listed): Child {
  if (quantization)
    return hint(`These are the ${quantization.scheme} weights, decoded to float32.`);
  if (blockFormat) return hint(`These are the ${blockFormat} blocks, decoded to float32.`);
  const type = asDType(dtype ?? "float32");
  if (type.isComplex) return hint("The real and imaginary parts are counted together.");
  return (
    type.bits <= 8 &&
    !type.isBool &&
    hint("These are the values as stored. A scale in another tensor is not applied.")
  );
}

export function report(tensor: Listed, { summary, first, casts, scaled }: Analysis): Child {
  const { count, nan, infinite } = summary;
  const values = [
    ...first.map((value) => figure(value, digitsFor(summary, 6))),
    ...(count > first.length ? ["…"] : []),
  ];
  return [
    caveat(tensor),
    statistics(summary),
    spread(summary, first),
    count > 0 && facts([["First values", code(values.join(", "))]]),
    h(
      "div",
      { class: "losses" },
      casts &&
        h(
          "div",
          {},
          castTable(casts, count),
          nan + infinite > 0 && hint("Only finite values can be quantized."),
        ),
      scaled && h("div", {}, scaledTable(scaled)),
    ),
  ];
}
