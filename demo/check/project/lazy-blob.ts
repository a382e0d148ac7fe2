export interface Bytes {
  readonly size: number;
  read(start: number, end: number): Promise<ArrayBuffer>;
}

/** As much of a Blob as reading needs, over bytes that may never have to be fetched. */
export function lazyBlob(bytes: Bytes): Blob {
  return new LazyBlob(bytes) as unknown as Blob;
}

class LazyBlob {
  readonly [Symbol.toStringTag] = "Blob";

  constructor(private readonly bytes: Bytes) {}

  get size(): number {
    return this.bytes.size;
  }

  slice(from: number, to: number): LazyBlob {
    const size = Math.max(Math.min(to, this.size) - from, 0);
    return new LazyBlob({ size, read: (start, end) => this.bytes.read(from + start, from + end) });
  }

  arrayBuffer(): Promise<ArrayBuffer> {
    return this.bytes.read(0, this.size);
  }
}
