// One request and its answer. Each wait on the server ends if the caller aborts, or the server is silent.

import { unlessAborted } from "../../base/abort.js";

const PATIENCE_SECONDS = 30;

export interface Client {
  readonly fetch: (url: string, init: RequestInit) => Promise<Response>;
  /** The caller's own may add secrets to any request. */
  readonly hasOwnFetch: boolean;
  readonly token?: string;
  readonly onWait?: (seconds: number) => void;
}

export interface Ask {
  readonly method?: string;
  readonly headers?: Record<string, string>;
}

export interface Reply extends Pick<Response, "status" | "ok" | "headers"> {
  /** Where the server sent the request on to, if it did. */
  readonly redirectedTo: string | undefined;
  /** The body's next piece, or undefined at its end. */
  next(): Promise<Uint8Array | undefined>;
  close(): void;
}

export async function connect(
  { fetch }: Client,
  url: string,
  ask: Ask,
  signal: AbortSignal | undefined,
): Promise<Reply> {
  const own = new AbortController();
  async function patiently<T>(work: () => Promise<T>): Promise<T> {
    const giveUp = () =>
      own.abort(new Error(`the server was silent for ${PATIENCE_SECONDS} seconds.`));
    const timer = setTimeout(giveUp, 1000 * PATIENCE_SECONDS);
    try {
      return await unlessAborted(signal, () => unlessAborted(own.signal, work));
    } finally {
      clearTimeout(timer);
      if (signal?.aborted) own.abort(signal.reason);
    }
  }

  const response = await patiently(() => fetch(url, { ...ask, signal: own.signal }));
  // A caller's fetch may give a Node stream, which this makes a standard one of.
  const reader = new Response(response.body).body?.getReader();
  return {
    status: response.status,
    ok: response.ok,
    headers: response.headers,
    redirectedTo: response.redirected ? response.url : undefined,
    next: async () => reader && (await patiently(() => reader.read())).value,
    close: () => void reader?.cancel().catch(() => {}),
  };
}
