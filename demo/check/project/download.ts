import { h } from "../../dom.js";
import type { Change, Edits } from "./kept.js";

// Python's coding line, which stands first or second.
const CODING = /^((?:.*\r?\n)??[ \t]*#.*?coding[:=][ \t]*)(?!utf-?8)[-\w.]+/i;
const KEEP_URL_MS = 60_000;

const downloaded = new Set<string>();

export const isDownloaded = (edits: Edits): boolean =>
  [...edits.values()].every(({ after }) => downloaded.has(after));

/** Saves a file's text, with the change in it, as UTF-8. */
export function download(path: string, change: Change, text: string): void {
  const content = /\.py$/i.test(path) ? text.replace(CODING, "$1utf-8") : text;
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: path.replace(/.*\//, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  downloaded.add(change.after);
}
