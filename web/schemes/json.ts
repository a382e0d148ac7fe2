import type { Fields } from "../base/arguments.js";
import { parsePythonJson } from "../base/json.js";
import { unsure } from "./parts.js";
import type { Part, Reader } from "./types.js";
import { wholeOf } from "./values.js";

const LONGEST = 2 ** 16;

/** bitsandbytes and ComfyUI describe a weight in a tensor of bytes. */
export async function jsonIn(read: Reader, part: Part): Promise<Fields> {
  const isText =
    part.dtype === "uint8" && part.shape.length === 1 && Number(part.shape[0]) <= LONGEST;
  const fields =
    isText && parsePythonJson(new TextDecoder().decode(await wholeOf(read.bytes(part), part)));
  if (fields) return fields;
  throw unsure(part, "should describe its weight in JSON, but does not");
}
