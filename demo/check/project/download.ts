import { download } from "../../download.js";
import type { Change, Edits } from "./kept.js";

// Python's coding line, which stands first or second.
const CODING = /^((?:.*\r?\n)??[ \t]*#.*?coding[:=][ \t]*)(?!utf-?8)[-\w.]+/i;

const downloaded = new Set<string>();

export const isDownloaded = (edits: Edits): boolean =>
  [...edits.values()].every(({ after }) => downloaded.has(after));

/** Saves a file's text, with the change in it, as UTF-8. */
export function downloadEdited(path: string, change: Change, text: string): void {
  const content = /\.py$/i.test(path) ? text.replace(CODING, "$1utf-8") : text;
  download(new Blob([content], { type: "application/octet-stream" }), path.replace(/.*\//, ""));
  downloaded.add(change.after);
}
