import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { about } from "./refusal.js";

export const STANDARD_INPUT = "-";

export const labelOf = (path: string): string => (path === STANDARD_INPUT ? "<stdin>" : path);

export const readBytes = (path: string): Promise<Uint8Array> =>
  about(labelOf(path), () =>
    buffer(path === STANDARD_INPUT ? process.stdin : createReadStream(path)),
  );
