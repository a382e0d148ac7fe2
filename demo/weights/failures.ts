import { wordsFor } from "../faults.js";

/** What browsers say of a File that is no longer as it was when it was chosen. The last is Firefox's. */
const STALE = ["NotReadableError", "NotFoundError", "AbortError"];

/** The library gives the browser's error as a cause. */
function isStaleFile(error: unknown): boolean {
  const cause = error instanceof Error && error.cause;
  return cause instanceof Error && (STALE.includes(cause.name) || isStaleFile(cause));
}

export const describeFailure = (error: unknown): string =>
  isStaleFile(error)
    ? "The file has changed or moved since it was opened. Open it again."
    : wordsFor(error);
