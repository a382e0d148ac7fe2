import { type Child, h, svg } from "../dom.js";
import { facts, figure, table } from "../widgets.js";
import type { Analysis } from "./messages.js";

function histogram({ bins, min, max }: Analysis): Child {
  // Square roots keep a lone outlier visible beside the bulk.
  const tallest = Math.sqrt(Math.max(...bins));
  const bars = bins.map((count, index) => {
    const height = count === 0 ? 0 : Math.max((100 * Math.sqrt(count)) / tallest, 1.5);
    return svg("rect", { class: "data", x: index * 10 + 1, y: 100 - height, width: 8, height });
  });
  const label = `Histogram of the values, from ${figure(min, 4)} to ${figure(max, 4)}`;
  return h(
    "figure",
    { class: "histogram" },
    svg(
      "svg",
      {
        viewBox: `0 0 ${bins.length * 10} 100`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": label,
      },
      bars,
    ),
    h(
      "figcaption",
      {},
      h("span", {}, figure(min, 4)),
      h("span", {}, "height is the root of the count"),
      h("span", {}, figure(max, 4)),
    ),
  );
}

export function report(analysis: Analysis): Child {
  const { count, notFinite, losses } = analysis;
  const share = (part: number) =>
    part === 0
      ? "none"
      : h("b", {}, `${part.toLocaleString("en")} (${figure((100 * part) / count, 2)}%)`);
  const rows = losses.map(({ dtype, overflow, vanish, worstError }) => [
    dtype,
    share(overflow),
    share(vanish),
    figure(worstError, 3),
  ]);
  return [
    facts([
      ["Values", count.toLocaleString("en")],
      ["NaN or infinite", share(notFinite)],
    ]),
    count > notFinite && [
      histogram(analysis),
      rows.length > 0 && [
        h("h3", {}, "What a cast would lose"),
        table("Losses", ["Cast to", "Overflow", "Vanish", "Worst error of the rest"], rows),
      ],
    ],
  ];
}
