// HDF5 as h5py writes it by default: objects that are lists of messages, in groups that are B-trees.

import { u64, viewOf } from "../../base/bytes.js";
import type { TensorSpecError } from "../../base/error.js";
import { decodeUtf8Leniently } from "../../base/utf8.js";
import { invalidFile, overLimit, truncated } from "../invalid.js";
import { latin1 } from "../latin1.js";
import { MAX_HEADER_BYTES } from "../limits.js";
import { Pages } from "../ranges/pages.js";
import type { OpenSource } from "../source/source.js";

export const MESSAGE = {
  dataspace: 1,
  linkInfo: 2,
  datatype: 3,
  link: 6,
  layout: 8,
  attribute: 12,
  continuation: 16,
  symbolTable: 17,
};

const BYTES = {
  objectStart: 16,
  messageStart: 8,
  treeStart: 24,
  symbolsStart: 8,
  symbol: 40,
  heapStart: 16,
};
const IS_SHARED = 2;
const IS_SOFT_LINK = 2;
/** What one read counts for at least, so that many small ones also reach the limit. */
const LEAST_COST = 64;

export interface Message {
  readonly type: number;
  readonly view: DataView;
  /** Of its data, in the file. */
  readonly address: number;
}

export const isAbsent = (address: number): boolean => address === 2 ** 64;
export const padded = (length: number): number => Math.ceil(length / 8) * 8;

export const damaged = (cause?: unknown): TensorSpecError =>
  invalidFile("The HDF5 file is damaged.", undefined, cause);

function unsupported(feature: string): TensorSpecError {
  const help = "We read only what Keras writes by default.";
  return invalidFile(`The HDF5 file has ${feature}.`, help);
}

export function partOf(view: DataView, start: number, length = view.byteLength - start): DataView {
  if (length < 0 || start + length > view.byteLength) throw damaged();
  return new DataView(view.buffer, view.byteOffset + start, length);
}

/** It ends at a 0 byte, if not before. */
export function textIn(view: DataView): string {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  const end = bytes.indexOf(0);
  return decodeUtf8Leniently(end < 0 ? bytes : bytes.subarray(0, end));
}

/** A group gets these in place of a B-tree once a name in it is not ASCII. */
function linkIn(view: DataView): [name: string, address: number] {
  const flags = view.getUint8(1);
  if (flags & 8 && view.getUint8(2) !== 0) throw unsupported("soft or external links");
  const at = 2 + (flags & 8 ? 1 : 0) + (flags & 4 ? 8 : 0) + (flags & 16 ? 1 : 0);
  const length = flags & 3 ? view.getUint16(at, true) : view.getUint8(at);
  const start = at + 2 ** (flags & 3);
  return [textIn(partOf(view, start, length)), u64(view, start + length)];
}

export class Hdf5 {
  private readonly pages: Pages;
  private spent = 0;

  constructor(readonly source: OpenSource) {
    this.pages = new Pages(source);
  }

  /** The address of the outermost group. */
  async root(): Promise<number> {
    const start = await this.read(0, 96);
    const version = start.getUint8(8);
    if (version > 0) throw unsupported(`a superblock of version ${version}`);
    if (start.getUint16(13) !== 0x0808) throw unsupported("addresses of other than 8 bytes");
    if (u64(start, 40) > this.source.size) throw truncated("its data");
    return u64(start, 64);
  }

  async messagesAt(address: number): Promise<Message[]> {
    const start = await this.read(address, BYTES.objectStart);
    if (start.getUint8(0) !== 1)
      throw unsupported("an object in a newer layout, as track_order gives");
    const messages: Message[] = [];
    const blocks = [{ first: address + BYTES.objectStart, length: start.getUint32(8, true) }];
    for (const { first, length } of blocks) {
      const block = await this.read(first, length);
      for (let at = BYTES.messageStart; at <= length; ) {
        const head = partOf(block, at - BYTES.messageStart);
        const [type, view] = [head.getUint16(0, true), partOf(block, at, head.getUint16(2, true))];
        if (head.getUint8(4) & IS_SHARED) throw unsupported("named datatypes");
        if (type === MESSAGE.continuation)
          blocks.push({ first: u64(view, 0), length: u64(view, 8) });
        else if (type !== 0) messages.push({ type, view, address: first + at });
        at += view.byteLength + BYTES.messageStart;
      }
    }
    return messages;
  }

  /** A group's members, in order of name. A dataset has none. */
  async membersOf(messages: readonly Message[]): Promise<[name: string, address: number][]> {
    const find = (type: number) => messages.find((each) => each.type === type)?.view;
    const table = find(MESSAGE.symbolTable);
    if (table) return this.symbolsUnder(u64(table, 0), u64(table, 8));
    const info = find(MESSAGE.linkInfo);
    if (info && !isAbsent(u64(info, info.getUint8(1) & 1 ? 10 : 2)))
      throw unsupported("a large group with names that are not ASCII");
    const links = messages.filter(({ type }) => type === MESSAGE.link);
    return links.map(({ view }) => linkIn(view)).sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** A string of any length lies in a heap, which `reference` points into. */
  async longText(reference: DataView): Promise<string> {
    const [length, address] = [reference.getUint32(0, true), u64(reference, 4)];
    if (length === 0) return "";
    const heap = await this.read(
      address,
      u64(await this.signed(address, BYTES.heapStart, "GCOL"), 8),
    );
    let at = BYTES.heapStart;
    while (heap.getUint16(at, true) !== reference.getUint32(12, true))
      at += BYTES.heapStart + padded(u64(heap, at + 8));
    return textIn(partOf(heap, at + BYTES.heapStart, length));
  }

  /** Links may lead in circles, so all that is read counts towards a limit. */
  spend(bytes: number): void {
    this.spent += Math.max(bytes, LEAST_COST);
    if (this.spent > MAX_HEADER_BYTES)
      throw overLimit("The HDF5 file's structure", `${MAX_HEADER_BYTES} bytes`);
  }

  private async symbolsUnder(tree: number, heapAddress: number): Promise<[string, number][]> {
    const heap = await this.signed(heapAddress, 32, "HEAP");
    const names = await this.read(u64(heap, 24), u64(heap, 8));
    const members: [string, number][] = [];
    for (const leaf of await this.leavesUnder(tree)) {
      const count = (await this.signed(leaf, BYTES.symbolsStart, "SNOD")).getUint16(6, true);
      const symbols = await this.read(leaf + BYTES.symbolsStart, count * BYTES.symbol);
      for (let at = 0; at < symbols.byteLength; at += BYTES.symbol) {
        if (symbols.getUint32(at + 16, true) === IS_SOFT_LINK)
          throw unsupported("soft or external links");
        const name = textIn(partOf(names, u64(symbols, at)));
        this.spend(name.length);
        members.push([name, u64(symbols, at + 8)]);
      }
    }
    return members;
  }

  private async leavesUnder(address: number, expectedLevel?: number): Promise<number[]> {
    const start = await this.signed(address, BYTES.treeStart, "TREE");
    const [level, count] = [start.getUint8(5), start.getUint16(6, true)];
    if (level !== (expectedLevel ?? level)) throw damaged();
    // Keys and children take turns.
    const node = await this.read(address + BYTES.treeStart, 16 * count);
    const children = Array.from({ length: count }, (_, i) => u64(node, 16 * i + 8));
    if (level === 0) return children;
    const leaves = [];
    for (const child of children) leaves.push(await this.leavesUnder(child, level - 1));
    return leaves.flat();
  }

  private async read(address: number, length: number): Promise<DataView> {
    if (address + length > this.source.size) throw truncated("its HDF5 structure");
    this.spend(length);
    return viewOf(await this.pages.read(address, length, "its HDF5 structure"));
  }

  private async signed(address: number, length: number, signature: string): Promise<DataView> {
    const view = await this.read(address, length);
    if (latin1(new Uint8Array(view.buffer, view.byteOffset, 4)) === signature) return view;
    throw damaged();
  }
}
