import { kindOf } from "./arguments.js";

export const isBlob = (value: unknown): value is Blob => /^(Blob|File)$/.test(kindOf(value));

export function blobBytes(blob: Blob): Promise<ArrayBuffer> {
  if (blob.arrayBuffer) return blob.arrayBuffer();
  // Jest's jsdom has only the older interface.
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as ArrayBuffer);
    reader.onerror = () => reject(reader.error);
    reader.readAsArrayBuffer(blob);
  });
}
