import { isObject, wrongArgument } from "./arguments.js";

const LONGEST_BUSY_MS = 10;

let lastPause = 0;

export function readSignal(value: unknown): AbortSignal | undefined {
  if (value === undefined) return undefined;
  if (!isObject(value) || typeof value.addEventListener !== "function")
    throw wrongArgument("signal", "an AbortSignal", value);
  const signal = value as unknown as AbortSignal;
  if (signal.aborted) throw signal.reason;
  return signal;
}

/** Reading from memory never returns to the event loop, so no timer or click could abort it. */
export async function letEventsRun(): Promise<void> {
  if (performance.now() - lastPause < LONGEST_BUSY_MS) return;
  await new Promise((resolve) => setTimeout(resolve));
  lastPause = performance.now();
}

/** Rejects with the signal's reason as soon as it aborts, even if the work never ends. */
export function unlessAborted<T>(
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  if (!signal) return work();
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) return stop();
    signal.addEventListener("abort", stop);
    work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", stop));
  });
}
