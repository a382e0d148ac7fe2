const PAUSE_EVERY_MS = 40;

/** It is awaited between pieces of work, and throws to stop them. */
export type Step = (fraction: number) => Promise<void>;

/** Now and then, the step reports its progress and lets the worker hear of a cancel. */
export function pausing(signal: AbortSignal, report: (fraction: number) => void): Step {
  let lastPause = performance.now();
  return async (fraction) => {
    if (performance.now() - lastPause > PAUSE_EVERY_MS) {
      report(fraction);
      await new Promise((resolve) => setTimeout(resolve));
      lastPause = performance.now();
    }
    signal.throwIfAborted();
  };
}
