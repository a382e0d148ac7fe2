import { kindOf } from "../base/arguments.js";
import { allocating, bytesOf, copyOf, type Region } from "../base/bytes.js";

const LARGEST_PART = 2 ** 30;

function partsOf(given: Region): BlobPart[] {
  // Chromium's Blob refuses shared and resizable buffers.
  const isPlain =
    kindOf(given.buffer) === "ArrayBuffer" && !(given.buffer as { resizable?: boolean }).resizable;
  const region = isPlain ? given : copyOf(given);
  return Array.from({ length: Math.ceil(region.byteLength / LARGEST_PART) }, (_, index) => {
    const start = index * LARGEST_PART;
    return bytesOf(region, start, Math.min(LARGEST_PART, region.byteLength - start)) as BlobPart;
  });
}

export function blobOf(regions: readonly Region[]): Blob {
  const parts = regions.flatMap(partsOf);
  const size = regions.reduce((sum, region) => sum + region.byteLength, 0);
  return allocating(size, () => new Blob(parts, { type: "application/octet-stream" }));
}
