// Where a checkpoint's files are: a folder on disk, a folder on a server, or a list of Files.

import { isObject, kindOf, wrongArgument } from "../../base/arguments.js";
import { isBlob } from "../../base/blob.js";
import { regionOf } from "../../base/bytes.js";
import { TensorSpecError } from "../../base/error.js";
import { hasFileSystem } from "../../base/node.js";
import { unreadable } from "../invalid.js";
import type { Client } from "./connection.js";
import { placeOnDisk } from "./disk.js";
import { placeOnServer } from "./http.js";
import { downloaded, OpenSource } from "./source.js";

export interface Place {
  /** The file that the caller named, or else those that are there to choose from. */
  readonly names: readonly string[];
  /** Several Files count as one. */
  readonly isFolder: boolean;
  /** If so, looking for a file costs a request. */
  readonly isRemote?: boolean;
  /** Only on disk. */
  pathOf?(name: string): string;
  /** Names have "/" between folders. */
  open(name: string, signal?: AbortSignal): Promise<OpenSource>;
}

/** `name` is as the file `beside` would write it. */
export function siblingOf(beside: string, name: string): string {
  return beside.slice(0, beside.lastIndexOf("/") + 1) + name;
}

function nameOf(source: unknown): string {
  const { webkitRelativePath, name } = isBlob(source) ? (source as Partial<File>) : ({} as File);
  return webkitRelativePath || name || "";
}

function placeOfSources(sources: readonly unknown[]): Place {
  const byName = new Map(sources.map((source) => [nameOf(source), OpenSource.of(source)]));
  if (byName.size < sources.length)
    throw new TensorSpecError("invalid-argument", "Two of the Files have the same name.");
  return {
    names: [...byName.keys()],
    isFolder: sources.length > 1,
    async open(name) {
      const source = byName.get(name);
      if (source) return source;
      const help = "Pass all of the checkpoint's Files, or its path or URL.";
      throw unreadable("Some of its files were not given.", help);
    },
  };
}

function urlOf(text: string): URL {
  try {
    return new URL(text, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch {
    throw wrongArgument("The source", "a valid URL", text);
  }
}

function placeAt(location: string, client: Client): Place | Promise<Place> {
  if (hasFileSystem() && !/^(?!file:)[a-z][a-z\d+.-]+:\/\/|^blob:/i.test(location))
    return placeOnDisk(location);
  const url = urlOf(location);
  // The platform's fetch refuses these too, but its message shows the password.
  if (url.username || url.password) {
    const help = "Pass a token, or a fetch that adds an authorization header.";
    throw new TensorSpecError("invalid-argument", "A URL cannot hold a user or a password.", help);
  }
  if (/^(https?|blob):$/.test(url.protocol)) return placeOnServer(url, client);
  throw wrongArgument("The source", "a path, or an http or https URL", location);
}

export async function placeOf(source: unknown, client: Client): Promise<Place> {
  if (typeof source === "string" || kindOf(source) === "URL")
    return placeAt(String(source), client);
  const isList =
    isObject(source) && typeof source.length === "number" && !regionOf(source, "The source");
  if (!isList || typeof source.read === "function")
    return placeOfSources([await downloaded(source)]);
  const files = source as unknown as ArrayLike<unknown>;
  for (let i = 0; i < files.length; i++)
    if (!isBlob(files[i])) throw wrongArgument("A list of sources", "Files", files[i]);
  return placeOfSources(Array.from(files));
}
