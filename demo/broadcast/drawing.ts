import { type Dim, formatShape, type Shape } from "tensorspec";
import { svg } from "../dom.js";

const CELL = 20;
const DEPTH = 9;
const MARGIN = 30;
// A longer axis, or one whose size isn't a number, is drawn this long, with a break in it.
const LONGEST = 6;

interface Axis {
  label: string;
  cells: number;
  isCut: boolean;
  repeats: boolean;
}

function axisAt(own: Shape, result: Shape, depth: number): Axis {
  const sizeIn = (shape: Shape): Dim => (shape.length < depth ? 1 : (shape.at(-depth) ?? null));
  const size = sizeIn(result);
  const isCut = typeof size !== "number" || size > LONGEST;
  const label = result.length < depth ? "" : String(size ?? "?");
  return {
    label: label.length > 9 ? `${label.slice(0, 8)}…` : label,
    cells: isCut ? LONGEST : size,
    isCut,
    repeats: sizeIn(own) === 1,
  };
}

const indices = (axis: Axis): number[] => Array.from({ length: axis.cells }, (_, index) => index);
const isBreak = (axis: Axis, index: number): boolean => axis.isCut && index === LONGEST - 2;
const isCopy = (axis: Axis, index: number): boolean => axis.repeats && index > 0;

/** The last three axes of `own` stretched to `result`, as layers of rows of cells. */
export function drawBlock(own: Shape, result: Shape): SVGElement {
  const [columns, rows, layers] = [1, 2, 3].map((depth) => axisAt(own, result, depth)) as [
    Axis,
    Axis,
    Axis,
  ];
  const rise = Math.max(layers.cells - 1, 0) * DEPTH;
  const left = Math.max(MARGIN, rows.label.length * 8 + 10);
  const top = 20 + rise;

  const drawLayer = (layer: number) =>
    indices(rows).flatMap((row) =>
      indices(columns).map((column) => {
        const [x, y] = [left + column * CELL + layer * DEPTH, top + row * CELL - layer * DEPTH];
        const isGap = isBreak(rows, row) || isBreak(columns, column);
        if (isGap)
          return (
            layer === 0 &&
            svg("circle", { class: "gap", cx: x + CELL / 2, cy: y + CELL / 2, r: 1.5 })
          );
        const repeats = isCopy(layers, layer) || isCopy(rows, row) || isCopy(columns, column);
        return svg("rect", { class: repeats ? "copy" : "data", x, y, width: CELL, height: CELL });
      }),
    );

  const [right, bottom] = [left + columns.cells * CELL, top + rows.cells * CELL];
  const [width, height] = [right + rise + MARGIN + layers.label.length * 6, bottom + 22];
  const label = `${formatShape(own)}, drawn at the size ${formatShape(result)}`;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, height, role: "img", "aria-label": label },
    indices(layers)
      .reverse()
      .filter((layer) => !isBreak(layers, layer))
      .map(drawLayer),
    svg("text", { x: left - 7, y: (top + bottom) / 2 + 4, "text-anchor": "end" }, rows.label),
    svg("text", { x: (left + right) / 2, y: bottom + 16, "text-anchor": "middle" }, columns.label),
    svg("text", { x: right + rise / 2 + 8, y: bottom - rise / 2 + 12 }, layers.label),
  );
}
