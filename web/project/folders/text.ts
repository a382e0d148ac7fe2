import { readText } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import { MAX_TEXT_LENGTH } from "../../tables.generated.js";
import { textIn } from "../source/encoding.js";
import type { Folder } from "./folder.js";

/** The text of a file such as settings. Undefined if it is absent, unreadable, large or not text. */
export function smallTextOf(folder: Folder, name: string): string | undefined {
  try {
    const content = folder.read(name, MAX_TEXT_LENGTH);
    return content === undefined ? undefined : readText(textIn(content, name), name);
  } catch (error) {
    if (error instanceof TensorSpecError) return undefined;
    throw error;
  }
}
