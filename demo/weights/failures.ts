import { wordsFor } from "../faults.js";

/** A browser refuses to read a File that is no longer as it was when it was chosen. */
function isStaleFile(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return ["NotReadableError", "NotFoundError"].includes(error.name) || isStaleFile(error.cause);
}

export const describeFailure = (error: unknown): string =>
  isStaleFile(error)
    ? "The file has changed or moved since it was opened. Open it again."
    : wordsFor(error);
