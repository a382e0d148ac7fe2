import { spawn } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import path from "node:path";
import { root, stop } from "./shell.js";

/**
 * Runs the jobs in order, one on each core. If any fails, it stops the script once all have ended.
 * @param {{ command: [string, ...string[]], onPass?: () => void }[]} jobs
 * @param {NodeJS.ProcessEnv} [env]
 */
export async function runInParallel(jobs, env) {
  const waiting = jobs.values();
  /** @type {Set<string>} */
  const failed = new Set();
  const work = async () => {
    for (const { command, onPass } of waiting) {
      const [program, ...args] = command;
      const child = spawn(program, args, { cwd: root, env, stdio: ["ignore", 2, 2] });
      const [status] = await once(child, "close");
      if (status === 0) onPass?.();
      else failed.add(path.basename(program));
    }
  };
  await Promise.all(Array.from({ length: os.availableParallelism() }, work));
  if (failed.size > 0) stop(`${[...failed].join(" and ")} failed.`);
}
