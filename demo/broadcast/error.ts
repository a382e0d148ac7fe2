// The answer to a pasted error message. It is loaded only when there is one.

import { findShapes, formatShape, numElements, type Shape } from "tensorspec";
import { type ErrorExplanation, explainError, type Operation } from "tensorspec/check";
import { type Child, h } from "../dom.js";
import { counted } from "../figures.js";
import { button, callout, folded, hint, prose, table } from "../widgets.js";
import { type Answer, cell, nameOf } from "./operands.js";

const MAX_ROWS = 8;
// The final error is at a log's end, so that is the part to read.
const LONGEST_MESSAGE = 200_000;

const TITLES: Record<Operation, string> = {
  broadcast: "The shapes do not broadcast.",
  "broadcast-to": "A value does not fit its target.",
  matmul: "The matrices cannot be multiplied.",
  reshape: "The tensor cannot take that shape.",
  concat: "The tensors cannot be joined.",
  convolution: "The input does not fit the convolution.",
  equal: "Two things that must match do not.",
  rank: "A tensor has the wrong number of axes.",
  index: "An index is out of range.",
  scalar: "A single value is needed.",
  dtype: "A dtype is wrong.",
  device: "The tensors are on different devices.",
  file: "The checkpoint cannot be opened.",
};

/** The column of each operand's first axis. The rule's own alignment puts the clashing axes in one. */
function startsOf({ operation, marks }: ErrorExplanation, shapes: readonly Shape[]): number[] {
  const isFromRight = operation.startsWith("broadcast") || operation === "rank";
  const offsets = shapes.map((shape, operand) => {
    const mark = marks.length > 1 && marks.find((each) => each.operand === operand);
    return isFromRight ? -shape.length : -(mark ? mark.axis : (marks[0]?.axis ?? 0));
  });
  return offsets.map((offset) => offset - Math.min(...offsets));
}

function unitOf(operation: Operation, count: unknown): string | undefined {
  if (operation === "rank") return count === 1 ? "axis" : "axes";
  if (operation === "reshape") return count === 1 ? "element" : "elements";
  return undefined;
}

function summaryOf(operation: Operation, shape: Shape): string | undefined {
  if (operation === "rank") return `${shape.length} ${unitOf(operation, shape.length)}`;
  if (operation !== "reshape") return undefined;
  try {
    const count = numElements(shape);
    return `${count ?? "?"} ${unitOf(operation, count)}`;
  } catch {
    return "too many elements";
  }
}

function operands(answer: ErrorExplanation): Child {
  const shapes = answer.shapes.slice(0, MAX_ROWS);
  const starts = startsOf(answer, shapes);
  const width = Math.max(...shapes.map((shape, operand) => shape.length + (starts[operand] ?? 0)));
  const rows = shapes.map((shape, operand) => {
    const cells = Array.from({ length: width }, (_, column) => {
      const axis = column - (starts[operand] ?? 0);
      const isMarked = answer.marks.some((mark) => mark.operand === operand && mark.axis === axis);
      return axis in shape && cell(shape[axis], isMarked ? "conflict" : "plain", `axis ${axis}`);
    });
    return [nameOf(operand), ...cells, summaryOf(answer.operation, shape)];
  });
  const more = answer.shapes.length - shapes.length;
  return [
    table("The operands, laid out by the rule", [], rows, "alignment"),
    more > 0 && hint(`The message states ${counted(more, "more shape")}.`),
  ];
}

function clash({ clash: pair, marks, operation }: ErrorExplanation): Child {
  if (!pair || marks.length > 1) return null;
  const [first, second] = pair.map((each) => cell(each, "conflict", unitOf(operation, each)));
  return h("p", { class: "row clash" }, first, "against", second);
}

function unexplained(message: string): Child {
  const shapes = findShapes(message).slice(0, MAX_ROWS).map(formatShape);
  return callout(
    "warning",
    "We can find no shape or dtype error in this. ",
    shapes.length === 0 ? "It holds no shapes." : `It mentions ${shapes.join(", ")}.`,
  );
}

export const isExplained = (text: string): boolean =>
  explainError(text.slice(-LONGEST_MESSAGE)) !== null;

export interface ErrorAnswer extends Answer {
  /** For the fields, if it is a broadcast that can be tried there. */
  shapes: Shape[];
}

export function answerError(
  text: string,
  applyFix?: (operand: number, shape: Shape) => void,
): ErrorAnswer {
  const message = text.slice(-LONGEST_MESSAGE);
  const answer = explainError(message);
  const quote = folded("The message", h("pre", { class: "quote" }, message));
  if (!answer) return { summary: unexplained(message), details: quote, shapes: [] };
  const isTriable =
    answer.operation === "broadcast" && answer.marks.length > 1 && answer.shapes.length <= MAX_ROWS;
  const fixes = answer.fixes.map(({ description, operand = 0, shape }) =>
    h(
      "li",
      {},
      prose(description),
      " ",
      isTriable &&
        shape &&
        applyFix &&
        button("Try it", () => applyFix(operand, shape), { class: "chip" }),
    ),
  );
  return {
    summary: callout("error", h("b", {}, TITLES[answer.operation]), " ", prose(answer.explanation)),
    details: [
      fixes.length > 0 && [h("h2", {}, "What to do"), h("ol", { class: "advice" }, fixes)],
      quote,
    ],
    picture:
      (answer.shapes.length > 0 || answer.clash) &&
      h(
        "div",
        { class: "panel" },
        h("h2", {}, "Where they clash"),
        answer.shapes.length > 0 && operands(answer),
        clash(answer),
      ),
    shapes: isTriable ? answer.shapes : [],
  };
}
