// When to try a request again, and how long to wait first.

import { unlessAborted } from "../../base/abort.js";
import { isObject } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";
import { unreadable } from "../invalid.js";
import type { Reply } from "./connection.js";

const PAUSES_MS = [100, 400, 1600];
/** For the waits that a server asks for, over all the tries of one request. */
const [MOST_WAITS, MOST_WAITED_SECONDS] = [10, 900];

/** An answer that may be different next time. */
export class Busy {
  constructor(readonly reply: Reply) {}
}

export const isBusy = ({ status }: Reply): boolean =>
  status === 408 || status === 429 || status >= 500;

export function refusedBy({ status }: Reply, name: string, seconds?: number): TensorSpecError {
  const wait = seconds ? `It asks for a wait of ${Math.ceil(seconds)} seconds.` : undefined;
  const help = status === 401 || status === 403 ? "If it needs a token, pass one." : wait;
  return unreadable(`The server answers ${status} for ${name}.`, help, status);
}

function gaveUp(failure: unknown, name: string, seconds: number | undefined): TensorSpecError {
  if (failure instanceof Busy) return refusedBy(failure.reply, name, seconds);
  // Node's fetch keeps the reason in `cause`.
  const reason = isObject(failure) ? ((failure.cause ?? failure) as Error).message : failure;
  return unreadable(`${name} cannot be fetched: ${reason}`, undefined, failure);
}

/** Retry-After is a number of seconds or a date. The server's clock may not agree with ours. */
function retryAfter(headers: Headers): number {
  const text = headers.get("retry-after") ?? "";
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  return (Date.parse(text) - (Date.parse(headers.get("date") ?? "") || Date.now())) / 1000;
}

/** As in `"resolvers";r=0;t=43`: none remain, and more come in 43 seconds. Older drafts spell the words out. */
function untilQuotaReturns({ headers, status }: Reply): number {
  const quotas = (headers.get("ratelimit") ?? "").split(/,(?=\s*")/);
  const spent = quotas.filter((quota) => /\b(r|remaining)=0\b/.test(quota));
  const times = (spent.length > 0 || status !== 429 ? spent : quotas).flatMap(
    (quota) => /\b(?:t|reset)=(\d+)/.exec(quota)?.[1] ?? [],
  );
  return Math.max(...times.map(Number));
}

function secondsAskedBy(failure: unknown): number | undefined {
  if (!(failure instanceof Busy)) return undefined;
  return [retryAfter(failure.reply.headers), untilQuotaReturns(failure.reply)].find(
    (each) => each > 0,
  );
}

async function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const start = (resolve: (value: unknown) => void) => {
    timer = setTimeout(resolve, milliseconds);
  };
  await unlessAborted(signal, () => new Promise(start)).finally(() => clearTimeout(timer));
}

/** Tries again after any failure but one of our own errors. */
export async function retrying<T>(
  name: string,
  { signal, onWait }: { signal?: AbortSignal; onWait?: (seconds: number) => void },
  attempt: () => Promise<T>,
): Promise<T> {
  let [pauses, waits, waited] = [0, 0, 0];
  for (;;) {
    try {
      return await attempt();
    } catch (failure) {
      if (signal?.aborted) throw signal.reason;
      if (failure instanceof TensorSpecError) throw failure;
      const seconds = secondsAskedBy(failure);
      waited += seconds ?? 0;
      const milliseconds = seconds ? 1000 * seconds : PAUSES_MS[pauses++];
      if (!milliseconds || (seconds && ++waits > MOST_WAITS) || waited > MOST_WAITED_SECONDS)
        throw gaveUp(failure, name, seconds);
      if (seconds) onWait?.(seconds);
      await pause(milliseconds, signal);
    }
  }
}
