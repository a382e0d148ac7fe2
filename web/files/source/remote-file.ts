// One file on a server: where to ask for it, and whether it is still the same file.

import type { TensorSpecError } from "../../base/error.js";
import { changedMeanwhile, unreadable } from "../invalid.js";
import { type Ask, type Client, connect, type Reply } from "./connection.js";
import { Busy, isBusy, refusedBy, retrying } from "./retry.js";

export const rangeOf = (start: number, end: number): Ask => ({
  headers: { range: `bytes=${start}-${end - 1}` },
});

/** What should be the same in every answer. A server may mark an ETag as weak only at times. */
function versionOf({ headers }: Reply) {
  return {
    tag: headers.get("etag")?.replace(/^W\//, ""),
    date: headers.get("last-modified"),
    size: /\/(\d+)$/.exec(headers.get("content-range") ?? "")?.[1],
  };
}

type Version = ReturnType<typeof versionOf>;

const differ = (a?: string | null, b?: string | null) => Boolean(a && b && a !== b);

/** Mirrors may date one file differently, so dates count only where a tag is missing. */
function hasChanged(was: Version, is: Version): boolean {
  const mark = was.tag && is.tag ? "tag" : "date";
  return differ(was[mark], is[mark]) || differ(was.size, is.size);
}

export class RemoteFile {
  /** With no query, which may hold a token. */
  readonly name: string;
  size: number | undefined = undefined;
  private version: Version | undefined = undefined;
  /** Where the URL last redirected to. A hub limits how often it may be asked, and its storage does not. */
  private target: URL | undefined = undefined;

  constructor(
    private readonly url: URL,
    private readonly client: Client,
  ) {
    this.name = url.host ? url.origin + url.pathname : url.href;
  }

  /** One try. The caller closes the reply. */
  async request(ask: Ask, signal: AbortSignal | undefined): Promise<Reply> {
    const { target } = this;
    const reply = await this.send(target ?? this.url, ask, signal).catch((failure) => {
      this.target = undefined;
      throw failure;
    });
    if (reply.ok || reply.status === 416) {
      if (reply.redirectedTo) this.remember(new URL(reply.redirectedTo));
      return reply;
    }
    reply.close();
    this.target = undefined;
    if (isBusy(reply)) throw new Busy(reply);
    // A target that refuses has expired, and the URL will give another.
    if (target) return this.request(ask, signal);
    throw refusedBy(reply, this.name);
  }

  retrying<T>(signal: AbortSignal | undefined, attempt: () => Promise<T>): Promise<T> {
    return retrying(this.name, { signal, onWait: this.client.onWait }, attempt);
  }

  /** For an answer that is taken in one go. */
  ask<T>(
    ask: Ask,
    signal: AbortSignal | undefined,
    take: (reply: Reply) => Promise<T>,
  ): Promise<T> {
    return this.retrying(signal, async () => {
      const reply = await this.request(ask, signal);
      return take(reply).finally(reply.close);
    });
  }

  /** Makes sure that the reply's body is this file's, from `offset` on. */
  requireRange(reply: Reply, offset: number): void {
    const version = versionOf(reply);
    this.version ??= version;
    if (version.size) this.size ??= Number(version.size);
    if (reply.status === 416 || hasChanged(this.version, version))
      throw changedMeanwhile(this.name);
    if (reply.status !== 206 && offset > 0) throw this.ignoresRanges();
    const start = /(\d+)-/.exec(reply.headers.get("content-range") ?? "")?.[1];
    if (differ(start, String(offset)))
      throw unreadable(`The server sends another range of ${this.name} than was asked for.`);
  }

  ignoresRanges(): TensorSpecError {
    const problem = `The server ignores Range requests for ${this.name}.`;
    return unreadable(problem, "Download the whole file, and open that.");
  }

  private send(url: URL, ask: Ask, signal: AbortSignal | undefined): Promise<Reply> {
    const { token } = this.client;
    const isTrusted = token !== undefined && url.origin === this.url.origin;
    const headers = { ...ask.headers, ...(isTrusted && { authorization: `Bearer ${token}` }) };
    return connect(this.client, url.href, { ...ask, headers }, signal);
  }

  /** A redirect drops a secret on its way to another origin, but a caller's fetch would add it again. */
  private remember(target: URL): void {
    if (!this.client.hasOwnFetch || target.origin === this.url.origin) this.target = target;
  }
}
