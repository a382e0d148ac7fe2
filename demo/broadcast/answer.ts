import {
  type AxisRole,
  type BroadcastExplanation,
  broadcastGradientArgs,
  type Dim,
  explainBroadcast,
  formatShape,
  parseShape,
  type Shape,
  TensorSpecError,
} from "tensorspec";
import { type Child, h } from "../dom.js";
import { button, callout, messageOf, table } from "../widgets.js";
import { drawBlock } from "./drawing.js";

type Shapes = (Shape | null)[];

export const nameOf = (operand: number): string => String.fromCharCode("A".charCodeAt(0) + operand);

export function cell(
  size: Dim | undefined,
  role: AxisRole | "result" | "plain",
  label?: string,
): Child {
  const text = role === "added" ? "1" : String(size ?? "?");
  return h("span", { class: `size ${role}` }, h("b", {}, text), label && h("small", {}, label));
}

function gradientText(shapes: Shapes, operand: number, result: Shape | null): string {
  try {
    const [axes] = broadcastGradientArgs(
      shapes[operand] ?? null,
      shapes.length === 2 ? (shapes[1 - operand] ?? null) : result,
    );
    return axes.length === 0
      ? "no axes"
      : `${axes.length === 1 ? "axis" : "axes"} ${axes.join(", ")}`;
  } catch (error) {
    if (error instanceof TensorSpecError) return "depends on the unknown sizes";
    throw error;
  }
}

function alignment(
  shapes: Shapes,
  { ok, shape: result = null, axes }: BroadcastExplanation,
): Child {
  const rows = shapes.map((shape, operand) => [
    nameOf(operand),
    ...axes.map(({ roles }, axis) =>
      cell(shape?.at(axis - axes.length), roles[operand] ?? "unknown", roles[operand] ?? "unknown"),
    ),
    ...(ok ? [gradientText(shapes, operand, result)] : []),
  ]);
  const sizes = axes.map(({ size }) =>
    size === undefined ? cell("✕", "conflict", "conflict") : cell(size, "result"),
  );
  const head = [
    "Shape",
    ...axes.map((_, axis) => (ok && result ? `axis ${axis}` : `axis ${axis - axes.length}`)),
    ...(ok ? ["Gradient sums over"] : []),
  ];
  return table(
    "The shapes, aligned from the right",
    head,
    [...rows, ["Result", ...sizes, ...(ok ? [""] : [])]],
    "alignment",
  );
}

function drawing(shapes: Shapes, { shape: result }: BroadcastExplanation): Child {
  const block = (name: string, own: Shape | null) =>
    own &&
    h(
      "figure",
      {},
      drawBlock(own, result ?? own),
      h("figcaption", {}, `${name} `, h("code", {}, formatShape(own))),
    );
  const isCut = [result, ...shapes].some((shape) => (shape?.length ?? 0) > 3);
  return [
    h(
      "div",
      { class: "blocks" },
      shapes.map((shape, operand) => block(nameOf(operand), shape)),
      result && block("Result", result),
    ),
    h(
      "p",
      { class: "hint" },
      result && "Solid cells hold data, and dashed cells repeat it. ",
      isCut && "Only the last three axes are drawn.",
    ),
  ];
}

function describeConflict(shapes: Shapes, { axes }: BroadcastExplanation): string {
  const axis = axes.findLastIndex(({ size }) => size === undefined);
  const sizes = shapes.flatMap((shape, operand) =>
    axes[axis]?.roles[operand] === "conflict"
      ? [`${shape?.at(axis - axes.length)} in ${nameOf(operand)}`]
      : [],
  );
  return `These do not broadcast: axis ${axis - axes.length} is ${sizes.join(" but ")}. Aligned sizes must be equal, or 1.`;
}

/** The text, with the place where reading it failed marked. */
function misread(text: string, problem: string): Child {
  const position = Number(/position (\d+)/.exec(problem)?.[1]);
  if (Number.isNaN(position)) return null;
  const [before, after] = [
    text.slice(0, position).slice(-40),
    text.slice(position + 1, position + 40),
  ];
  return h("pre", { class: "quote" }, before, h("mark", {}, text[position] ?? " "), after);
}

function tryParse(text: string): { shape?: Shape | null; problem?: string } {
  try {
    return { shape: parseShape(text) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function answer(
  texts: readonly string[],
  applyFix: (operand: number, shape: Shape) => void,
): { summary: Child; details: Child; invalid: boolean[] } {
  const isEmpty = texts.map((text) => text.trim() === "");
  const parsed = texts.map((text, operand) => (isEmpty[operand] ? {} : tryParse(text)));
  const invalid = parsed.map(({ problem }) => problem !== undefined);
  const problems = parsed.map(
    ({ problem }, operand) =>
      problem &&
      callout(
        "error",
        `Shape ${nameOf(operand)}. ${problem}`,
        misread(texts[operand] ?? "", problem),
      ),
  );
  if (invalid.includes(true)) return { summary: problems, details: null, invalid };
  if (isEmpty.includes(true)) {
    const prompt = `Type shape ${nameOf(isEmpty.indexOf(true))}. A scalar's is [].`;
    return { summary: h("p", { class: "hint" }, prompt), details: null, invalid };
  }

  const shapes = parsed.map(({ shape }) => shape ?? null);
  const explanation = explainBroadcast(...shapes);
  const { ok, shape = null, warnings, fixes } = explanation;
  const offers = fixes.map((fix) =>
    button(`${nameOf(fix.operand)}: ${fix.description}`, () => applyFix(fix.operand, fix.shape)),
  );
  return {
    invalid,
    summary: [
      ok
        ? callout("ok", "The result is ", h("code", { id: "result" }, formatShape(shape)))
        : callout("error", describeConflict(shapes, explanation)),
      warnings.map(({ message }) => callout("warning", message)),
    ],
    details: [
      offers.length > 0 && h("div", { class: "fixes" }, h("h2", {}, "Apply a fix"), offers),
      h("h2", {}, "Aligned from the right"),
      alignment(shapes, explanation),
      h("h2", {}, ok ? "Stretched to fit" : "The blocks as they are"),
      drawing(shapes, explanation),
    ],
  };
}
