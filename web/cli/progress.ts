import type { Advance } from "./shared/read.js";
import { isLive } from "./terminal.js";

const WIDTH = 30;
const DRAW_EVERY_MS = 100;

/** Shows a bar on standard error while the work runs, if that is a terminal. It uses no escape codes. */
export async function withProgress<T>(
  total: number,
  work: (advance: Advance) => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  if (!isLive(stderr)) return work(() => {});
  let [done, lastDrawn] = [0, -Infinity];
  try {
    return await work((amount) => {
      done += amount;
      if (performance.now() - lastDrawn < DRAW_EVERY_MS) return;
      lastDrawn = performance.now();
      const share = Math.min(done / (total || 1), 1);
      stderr.write(`\r${"█".repeat(share * WIDTH).padEnd(WIDTH, "░")} ${Math.floor(100 * share)}%`);
    });
  } finally {
    stderr.write(`\r${" ".repeat(WIDTH + " 100%".length)}\r`);
  }
}
