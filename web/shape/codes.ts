// Shapes as they cross to the core and back. src/bindings/shape_codes.h is the other half.

import { ABSENT, CODED, FIRST_NAME, MAX_RANK } from "../tables.generated.js";
import type { Answer } from "../wasm/answer.js";
import type { Message } from "../wasm/message.js";
import { checkRank, readNumericSize, readSizeName, sizesOf } from "./read.js";
import type { Dim, Shape } from "./types.js";

export function addSizes(
  message: Message,
  sizes: ArrayLike<unknown>,
  first: number,
  rank: number,
): Message {
  for (let axis = first; axis < rank; axis++) {
    const size = sizes[axis];
    if (typeof size === "string") message.add(FIRST_NAME - message.indexOf(size, readSizeName));
    else message.add(readNumericSize(size, axis) ?? ABSENT);
  }
  return message;
}

function addAnyShape(message: Message, shape: unknown): Message {
  if (shape === null) return message.add(ABSENT);
  const sizes = sizesOf(shape);
  const rank = checkRank(sizes.length);
  return addSizes(message.add(rank), sizes, 0, rank);
}

/** Checks a shape while adding it. This part is kept small, so that the engine inlines it. */
export function addShape(message: Message, shape: unknown): Message {
  if (!Array.isArray(shape)) return addAnyShape(message, shape);
  const rank = shape.length;
  const start = message.length + 1;
  // One comparison checks both the limit on rank and the room in the message.
  if (start + rank > MAX_RANK) return addAnyShape(message, shape);
  message.words[start - 1] = rank;
  let axis = 0;
  for (; axis < rank; axis++) {
    const size = shape[axis];
    if (typeof size !== "number" || (size & 0x7fffffff) !== size) break;
    message.words[start + axis] = size;
  }
  message.length = start + axis;
  return axis === rank ? message : addSizes(message, shape, axis, rank);
}

export function addPair(message: Message, x: unknown, y: unknown): Message {
  return addShape(addShape(message, x), y);
}

function takeCodes(answer: Answer, rank: number): Shape {
  const shape = new Array<Dim>(rank);
  for (let axis = 0; axis < rank; axis++) {
    const code = answer.number();
    shape[axis] =
      code >= 0 ? code : code === ABSENT ? null : (answer.texts[FIRST_NAME - code] as string);
  }
  return shape;
}

export function takeShape(answer: Answer): Shape | null {
  const rank = answer.word();
  if (rank >= 0) return answer.smallNumbers(rank);
  return rank === ABSENT ? null : takeCodes(answer, CODED - rank);
}
