/** One character for each byte. TextDecoder's own "latin1" is Windows-1252. */
export function latin1(bytes: Uint8Array): string {
  return new TextDecoder("utf-16le").decode(new Uint16Array(bytes));
}
