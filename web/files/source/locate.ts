// From what a caller passes to the place that it stands for.

import { isObject, kindOf, wrongArgument } from "../../base/arguments.js";
import { isBlob } from "../../base/blob.js";
import { regionOf } from "../../base/bytes.js";
import { TensorSpecError } from "../../base/error.js";
import { hasFileSystem } from "../../base/node.js";
import { unreadable } from "../invalid.js";
import type { Client } from "./connection.js";
import { placeOnDisk } from "./disk.js";
import { placeOnServer } from "./http.js";
import type { Place } from "./place.js";
import { downloaded, OpenSource } from "./source.js";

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
