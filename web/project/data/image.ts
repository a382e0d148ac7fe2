import { latin1toString } from "@exodus/bytes/single-byte.js";
import { type ImageMeta, imageMeta } from "image-meta";
import type { Reader } from "./reader.js";

// A JPEG's size follows its thumbnails and colour profiles.
const LENGTHS_TO_TRY = [2 ** 16, 2 ** 20];
const FORMATS = ["bmp", "gif", "jpg", "png", "pnm", "tiff", "webp"];

// PIL's names, by a PNG's colour type and by a JPEG's number of components.
const PNG_MODES: Record<number, string> = { 0: "L", 2: "RGB", 3: "P", 4: "LA", 6: "RGBA" };
const JPEG_MODES: Record<number, string> = { 1: "L", 3: "RGB", 4: "CMYK" };

function metaOf(bytes: Uint8Array): ImageMeta | undefined {
  try {
    const meta = imageMeta(bytes);
    const hasSize = [meta.width, meta.height].every((side) => Number.isInteger(side) && side > 0);
    return hasSize && FORMATS.includes(meta.type ?? "") ? meta : undefined;
  } catch {
    return undefined;
  }
}

/** The library does not give it. Only modes of 8 bits are told. */
function modeOf(bytes: Uint8Array, { type, width, height }: ImageMeta): string | undefined {
  if (type === "png") return bytes[24] === 8 ? PNG_MODES[bytes[25] ?? -1] : undefined;
  if (type !== "jpg") return undefined;
  // A frame's header has the precision, the size, and then the number of components.
  const size = String.fromCharCode(8, height >> 8, height & 255, width >> 8, width & 255);
  const frames = latin1toString(bytes).matchAll(/\xff[\xc0-\xc2]\0.(.{5})(.)/gs);
  const [, , count = ""] = [...frames].find((frame) => frame[1] === size) ?? [];
  return JPEG_MODES[count.charCodeAt(0)];
}

/** `is_turned` says that its EXIF orientation swaps the sides. */
export const readImage: Reader = async (source) => {
  for (const length of LENGTHS_TO_TRY) {
    const bytes = await source.read(0, Math.min(length, source.size));
    const meta = metaOf(bytes);
    if (!meta) continue;
    const { width, height, orientation = 1 } = meta;
    return { width, height, mode: modeOf(bytes, meta) ?? null, is_turned: orientation > 4 };
  }
  return "is not an image whose size the checker can read";
};
