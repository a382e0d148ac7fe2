// Opening files on a server.

import { invalidFile, overLimit, unreadable } from "../invalid.js";
import { MAX_HEADER_BYTES } from "../limits.js";
import type { Client, Reply } from "./connection.js";
import { Download } from "./download.js";
import type { Place } from "./place.js";
import { RemoteFile, rangeOf } from "./remote-file.js";
import { OpenSource, type Ranges } from "./source.js";

// The first request brings this much, which is all of most headers.
const START_BYTES = 2 ** 18;

/** Undefined if it is over the limit. */
async function bodyOf({ headers, next }: Reply): Promise<Uint8Array | undefined> {
  if (Number(headers.get("content-length")) > MAX_HEADER_BYTES) return undefined;
  const pieces: Uint8Array[] = [];
  let length = 0;
  for (let piece = await next(); piece; piece = await next()) {
    length += piece.length;
    if (length > MAX_HEADER_BYTES) return undefined;
    pieces.push(piece);
  }
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

/** Servers compress JSON, and then serve no ranges of it. */
function openWhole(file: RemoteFile, signal?: AbortSignal): Promise<OpenSource> {
  return file.ask({}, signal, async (reply) => {
    const bytes = await bodyOf(reply);
    if (bytes) return OpenSource.of(reply.status === 416 ? new Uint8Array(0) : bytes);
    throw overLimit(file.name, "100 MB");
  });
}

/** For where CORS hides Content-Range. */
function askForSize(file: RemoteFile, signal?: AbortSignal): Promise<number> {
  const init = { method: "HEAD", headers: { "accept-encoding": "identity" } };
  return file.ask(init, signal, async ({ headers }) => {
    const length = headers.get("content-length");
    if (length !== null && !headers.has("content-encoding")) return Number(length);
    const help = "Have it list Content-Range in Access-Control-Expose-Headers.";
    throw unreadable(`The server does not say how large ${file.name} is.`, help);
  });
}

/** The file's first bytes, or all of them if the server has no ranges. */
async function readStart(file: RemoteFile, reply: Reply) {
  // Some servers refuse a range that passes the file's end.
  if (reply.status === 416) return undefined;
  const isWhole = reply.status !== 206;
  if (!isWhole) file.requireRange(reply, 0);
  const bytes = await bodyOf(reply);
  const isPage =
    isWhole &&
    reply.headers.get("content-type")?.includes("html") &&
    bytes?.[0] === "<".charCodeAt(0);
  if (isPage)
    throw invalidFile(`${file.name} is an HTML page.`, "Use the link that downloads the file.");
  if (!bytes) throw file.ignoresRanges();
  return { bytes, isWhole };
}

function rangesOf(file: RemoteFile, size: number, start: Uint8Array, shared?: Download): Ranges {
  return {
    gives: "new",
    size,
    async read(offset, length, signal) {
      if (length === 0 || offset + length <= start.length)
        return start.slice(offset, offset + length);
      return (shared ?? new Download(file, offset + length)).read(offset, length, signal);
    },
    through: (end) => rangesOf(file, size, start, new Download(file, end)),
    close: () => shared?.close(),
  };
}

async function openByRanges(file: RemoteFile, signal?: AbortSignal): Promise<OpenSource> {
  const start = await file.ask(rangeOf(0, START_BYTES), signal, (reply) => readStart(file, reply));
  if (!start) return openWhole(file, signal);
  if (start.isWhole) return OpenSource.of(start.bytes);
  file.size ??= await askForSize(file, signal);
  return new OpenSource(rangesOf(file, file.size, start.bytes));
}

function fileNameIn({ pathname }: URL): string {
  const name = pathname.slice(pathname.lastIndexOf("/") + 1);
  // Only ASCII is decoded, which can't fail. Other escapes just pass through to the siblings' URLs.
  return name.replace(/%(?!2f|25)[2-7][\da-f]/gi, decodeURIComponent);
}

export function placeOnServer(url: URL, client: Client): Place {
  const own = fileNameIn(url);
  const urlOf = (name: string) => {
    const escaped = name.replace(/%(?![\da-f]{2})|[?#\\:\s]|%2e/gi, encodeURIComponent);
    return Object.assign(new URL(`./${escaped}`, url), { search: url.search });
  };
  return {
    names: [own],
    isFolder: false,
    isRemote: true,
    async open(name, signal) {
      if (name !== own && url.protocol === "blob:")
        throw unreadable("A blob: URL has no files beside it.");
      const file = new RemoteFile(name === own ? url : urlOf(name), client);
      return name.endsWith(".json") ? openWhole(file, signal) : openByRanges(file, signal);
    },
  };
}
