import { type ErrorCode, TensorSpecError } from "tensorspec";
import { complain } from "./terminal.js";

/** A bad call or a bad file, in words for the command's user. */
export class Refusal extends Error {}

/** A file has gone, or was cut off or changed after it was opened. Its other tensors would fail too. */
export class LostFile extends Refusal {}

export const hasCode = (error: unknown, code: ErrorCode): boolean =>
  error instanceof TensorSpecError && error.code === code;

// Advice that says what to pass, or names a function such as castTensor.
const FOR_PROGRAMMERS = /\b[Pp]ass\b|\b[a-z]{2,}[A-Z]/;

/** Why something failed, without advice that only a caller of the library could follow. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (hasCode(error, "unreadable-source") && (error.cause === 401 || error.cause === 403))
    return error.message.replace(
      /If it needs a token.*/,
      "For Hugging Face, set HF_TOKEN to a token that may read it.",
    );
  if (error instanceof TensorSpecError && error.help && FOR_PROGRAMMERS.test(error.help))
    return error.message.slice(0, -error.help.length).trimEnd();
  if ((error as NodeJS.ErrnoException).code === "EISDIR")
    return "it is a folder. Name the files in it.";
  // As in "ENOSPC: no space left on device, write". Deno has no getSystemErrorMap to ask.
  const [, words] = /^E[A-Z]+: ([^,]+)/.exec(error.message) ?? [];
  return words ? `${words}.` : error.message;
}

/** Says which file or tensor a failure is about. */
export async function about<T>(subject: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const reason = reasonOf(error);
    const isNamed = error instanceof TensorSpecError && reason.includes(subject);
    throw new Refusal(isNamed ? reason : `${subject}: ${reason}`);
  }
}

/** Reports a refusal and gives undefined, so that one bad file or tensor does not hide the others. */
export async function unlessRefused<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof LostFile) throw error;
    complain(error.message);
    return undefined;
  }
}
