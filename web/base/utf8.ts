// Jest's jsdom has no TextEncoder or TextDecoder. The URI functions are UTF-8 codecs too, if slow.

export function encodeUtf8(text: string): Uint8Array<ArrayBuffer> {
  if (typeof TextEncoder === "function") return new TextEncoder().encode(text);
  const units = encodeURIComponent(text).match(/%..|./g) ?? [];
  return Uint8Array.from(units, (unit) =>
    unit.length === 1 ? unit.charCodeAt(0) : Number.parseInt(unit.slice(1), 16),
  );
}

const percentEncoded = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");

/** Throws unless the bytes are UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string {
  // Copied, because browsers refuse to decode shared memory.
  if (typeof TextDecoder === "function")
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(new Uint8Array(bytes));
  return decodeURIComponent(percentEncoded(bytes));
}

let lenientDecoder: InstanceType<typeof TextDecoder> | undefined;

/** What is not UTF-8 becomes U+FFFD. */
export function decodeUtf8Leniently(bytes: Uint8Array): string {
  if (typeof TextDecoder === "function") {
    lenientDecoder ??= new TextDecoder();
    return lenientDecoder.decode(bytes);
  }
  return percentEncoded(bytes).replace(/%[c-f].(%[89ab].)*|%../g, (character) => {
    try {
      return decodeURIComponent(character);
    } catch {
      return "\uFFFD";
    }
  });
}
