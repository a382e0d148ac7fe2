// A zip's members, each unpacked only as far as it is read.

import {
  BlobReader,
  configure,
  type FileEntry,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { byteSize } from "../../figures.js";
import { type Listing, listingOf, requireFewEnough } from "../../paths.js";
import { type Bytes, lazyBlob } from "./lazy-blob.js";

/** For the whole archive, whatever sizes it claims. */
const MOST_UNPACKED = 500e6;

configure({ useWebWorkers: false });

class Member implements Bytes {
  readonly size: number;
  private unpacked = new Blob();
  private chunks: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined;
  private work = Promise.resolve();

  constructor(
    private readonly entry: FileEntry,
    private readonly budget: { left: number },
  ) {
    this.size = entry.uncompressedSize;
  }

  async read(start: number, end: number): Promise<ArrayBuffer> {
    this.requireRoom(end - this.unpacked.size);
    this.work = this.work.then(() => this.unpackUpTo(end));
    await this.work;
    return this.unpacked.slice(start, end).arrayBuffer();
  }

  private async unpackUpTo(end: number): Promise<void> {
    this.chunks ??= this.start();
    const parts: BlobPart[] = [this.unpacked];
    // The checksum is compared at the stream's end.
    for (let size = this.unpacked.size; size < end || size === this.size; ) {
      const { value } = await this.chunks.read().catch(() => {
        throw new Error("it is damaged in the zip, or packed in a way that the page can't unpack.");
      });
      if (!value) break;
      parts.push(value);
      size += value.length;
      this.requireRoom(value.length);
      this.budget.left -= value.length;
      if (size > this.size) throw new Error("it is larger than the zip says.");
    }
    this.unpacked = new Blob(parts);
  }

  private requireRoom(bytes: number): void {
    if (bytes <= this.budget.left) return;
    const most = byteSize(MOST_UNPACKED);
    throw new Error(`the page unpacks at most ${most} of a zip. Unzip it, and open the folder.`);
  }

  private start() {
    let pipe: TransformStreamDefaultController | undefined;
    const { readable, writable } = new TransformStream({
      start(controller) {
        pipe = controller;
      },
    });
    this.entry.getData(writable, { checkCrc32: true, preventClose: true }).then(
      () => writable.close(),
      (error) => pipe?.error(error),
    );
    return readable.getReader();
  }
}

async function entriesOf(zip: Blob, name: string): Promise<FileEntry[]> {
  const entries: FileEntry[] = [];
  const listing = new ZipReader(new BlobReader(zip)).getEntriesGenerator();
  for (;;) {
    const { done, value: entry } = await listing.next().catch(({ message }: Error) => {
      throw new Error(`${name} is not a zip that the page can read. ${message}.`);
    });
    if (done) return entries;
    if (!entry.directory && !entry.symlink) requireFewEnough(entries.push(entry));
  }
}

export async function openZip(zip: Blob, name: string): Promise<Listing<Blob>> {
  const entries = await entriesOf(zip, name);
  if (entries.some(({ encrypted }) => encrypted))
    throw new Error(`${name} needs a password. Unzip it, and open the folder.`);
  const budget = { left: MOST_UNPACKED };
  return listingOf(
    entries.map((entry) => [
      // Some of Windows' tools write backslashes.
      entry.filename.replaceAll("\\", "/").replace(/^(\.?\/)+/, ""),
      lazyBlob(new Member(entry, budget)),
    ]),
  );
}
