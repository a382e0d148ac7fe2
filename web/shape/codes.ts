// Shapes as they cross to the core and back. src/bindings/shape_codes.h is the other half.

import { ABSENT } from "../tables.generated.js";
import type { Answer } from "../wasm/instance.js";
import { Message } from "../wasm/message.js";
import { checkRank, readSize, sizesOf } from "./read.js";
import type { Dim, Shape } from "./types.js";

const FIRST_NAME = -2;

function codeOf(size: Dim, message: Message): number {
  return typeof size === "string" ? FIRST_NAME - message.indexOf(size) : (size ?? ABSENT);
}

/** Checks a shape while adding it. */
export function addShape(message: Message, shape: unknown): Message {
  if (shape === null) return message.add(ABSENT);
  const sizes = sizesOf(shape);
  const rank = checkRank(sizes.length);
  const numbers = message.reserve(rank + 1);
  let at = message.length;
  numbers[at++] = rank;
  for (let axis = 0; axis < rank; axis++) {
    const size = sizes[axis];
    const isUsual = typeof size === "number" && (size & 0x7fffffff) === size;
    numbers[at++] = isUsual ? size : codeOf(readSize(size, axis), message);
  }
  message.length = at;
  return message;
}

export function messageOf(shapes: readonly unknown[]): Message {
  const message = Message.begin();
  for (let i = 0; i < shapes.length; i++) addShape(message, shapes[i]);
  return message;
}

function takeSize(answer: Answer): Dim {
  const code = answer.number();
  if (code >= 0) return code;
  return code === ABSENT ? null : (answer.texts[FIRST_NAME - code] as string);
}

export function takeShape(answer: Answer): Shape | null {
  const rank = answer.number();
  if (rank === ABSENT) return null;
  const shape = new Array<Dim>(rank);
  for (let axis = 0; axis < rank; axis++) shape[axis] = takeSize(answer);
  return shape;
}
