// Jest's jsdom has no TextEncoder or TextDecoder. The URI functions are UTF-8 codecs too, if slow.

export function encodeUtf8(text: string): Uint8Array<ArrayBuffer> {
  if (typeof TextEncoder === "function") return new TextEncoder().encode(text);
  const units = encodeURIComponent(text).match(/%..|./g) ?? [];
  return Uint8Array.from(units, (unit) =>
    unit.length === 1 ? unit.charCodeAt(0) : Number.parseInt(unit.slice(1), 16),
  );
}

/** Throws unless the bytes are UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string {
  // Copied, because browsers refuse to decode shared memory.
  if (typeof TextDecoder === "function")
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(new Uint8Array(bytes));
  return decodeURIComponent(
    Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""),
  );
}
