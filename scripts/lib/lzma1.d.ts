// The package gives its source as its types, and that doesn't pass our stricter settings.

export function compress(bytes: Uint8Array, level: number): Uint8Array;
