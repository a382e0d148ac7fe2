import { show } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { MAX_NESTING } from "../tables.generated.js";
import { invalidFile } from "./source.js";

function endOfString(json: string, start: number): number {
  let end = start + 1;
  while (end < json.length && json[end] !== '"') end += json[end] === "\\" ? 2 : 1;
  return end + 1;
}

/**
 * The outermost keys of valid JSON, in the order written. `JSON.parse` would reorder those that
 * look like numbers, and drop a duplicate without a word; here that is an error at any depth.
 */
export function keysInOrder(json: string): string[] {
  const open: Set<string>[] = [];
  let closed = new Set<string>();
  let text = "";
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      text = json.slice(at, endOfString(json, at));
      at += text.length - 1;
    } else if (character === "{") {
      if (open.push(new Set()) > MAX_NESTING) {
        throw new TensorSpecError(
          "limit-exceeded",
          `The header nests past the limit of ${MAX_NESTING} levels.`,
        );
      }
    } else if (character === "}") {
      closed = open.pop() ?? closed;
    } else if (character === ":") {
      const key: string = text.includes("\\") ? JSON.parse(text) : text.slice(1, -1);
      if (open.at(-1)?.has(key))
        throw invalidFile(`The header has a duplicate name: ${show(key)}.`);
      open.at(-1)?.add(key);
    }
  }
  return [...closed];
}
