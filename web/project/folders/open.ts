import { isObject, kindOf, readEntries, show, wrongArgument } from "../../base/arguments.js";
import { isBlob } from "../../base/blob.js";
import { bytesOf, regionOf } from "../../base/bytes.js";
import { DiskFolder } from "./disk.js";
import type { Folder } from "./folder.js";
import { type Content, MemoryFolder } from "./memory.js";

function readContent(value: unknown, path: string): Content {
  if (typeof value === "string" || isBlob(value)) return value;
  const what = `The file ${show(path)}`;
  const region = regionOf(value, what);
  if (region) return bytesOf(region);
  throw wrongArgument(what, "a string, bytes or a Blob", value);
}

function namedFiles(files: ArrayLike<unknown>, what: string): [string, Blob][] {
  const named: [string, Blob][] = [];
  for (let i = 0; i < files.length; i++) {
    const file = files[i];
    if (kindOf(file) !== "File") throw wrongArgument(`${what}, as a list,`, "Files", file);
    const { webkitRelativePath, name } = file as File;
    // A browser starts each path with the chosen folder's own name.
    named.push([
      webkitRelativePath ? webkitRelativePath.replace(/^[^/]*\//, "") : name,
      file as File,
    ]);
  }
  return named;
}

export function openFolder(source: unknown, what: string): Folder {
  if (typeof source === "string" || kindOf(source) === "URL") {
    const location = String(source);
    if (/^$|\n|^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(location))
      throw wrongArgument(what, "a folder's path or file URL", location);
    return new DiskFolder(location);
  }
  if (isObject(source) && typeof source.length === "number" && !ArrayBuffer.isView(source))
    return new MemoryFolder(namedFiles(source as unknown as ArrayLike<unknown>, what));
  if (!/^(Object|Map|Module)$/.test(kindOf(source)))
    throw wrongArgument(what, "a folder's path, a record of files or a list of Files", source);
  return new MemoryFolder(
    readEntries(source, what).map(([path, value]) => [path, readContent(value, path)]),
  );
}
