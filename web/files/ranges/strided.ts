// A view of a storage with any strides, served in row-major order and in bounded memory.

import { allocating } from "../../base/bytes.js";
import { OpenSource, type Ranges } from "../source/source.js";
import { windowOn } from "./joined.js";

/** In elements. */
export interface View {
  readonly offset: number;
  readonly shape: readonly number[];
  readonly strides: readonly number[];
}

/** Its steps in the storage and in the result count lanes, as does the rest of a box. */
interface Axis {
  readonly size: number;
  readonly from: number;
  readonly to: number;
}

/** A part of the view. Its axes are outermost first. */
interface Box {
  readonly from: number;
  readonly to: number;
  readonly axes: readonly Axis[];
}

type Lanes = Uint8Array | Uint16Array | Uint32Array;

// A band of a transposed matrix draws on all of the storage, so larger bands mean fewer passes.
const BAND_BYTES = 2 ** 24;
const SCAN_BYTES = 2 ** 22;

const reachOf = ({ size, from }: Axis): number => (size - 1) * from;

/** Neighbours that follow on in the storage become one axis. */
function axesOf({ shape, strides }: View, lanesPerElement: number): Axis[] {
  const axes: Axis[] = [{ size: lanesPerElement, from: 1, to: 1 }];
  for (let i = shape.length - 1; i >= 0; i--) {
    const [size, from] = [shape[i] as number, (strides[i] as number) * lanesPerElement];
    const inner = axes[0] as Axis;
    if (size === 1 || from === inner.size * inner.from)
      axes[0] = { ...inner, size: inner.size * size };
    else if (inner.size === 1) axes[0] = { size, from, to: 1 };
    else axes.unshift({ size, from, to: inner.size * inner.to });
  }
  return axes;
}

function copy(
  source: Lanes,
  target: Lanes,
  from: number,
  to: number,
  axes: readonly Axis[],
  depth = 0,
): void {
  const axis = axes[depth] as Axis;
  if (depth + 1 < axes.length)
    for (let i = 0; i < axis.size; i++)
      copy(source, target, from + i * axis.from, to + i * axis.to, axes, depth + 1);
  else for (let i = 0; i < axis.size; i++) target[to + i] = source[from + i * axis.from] as number;
}

/** Cuts a box across the axis that reaches furthest in the storage. */
function halvesOf({ from, to, axes }: Box): Box[] {
  const widest = axes.reduce((a, b) => (reachOf(b) > reachOf(a) ? b : a));
  const half = Math.floor(widest.size / 2);
  const resized = (size: number) =>
    axes.map((axis) => (axis === widest ? { ...axis, size } : axis));
  return [
    { from, to, axes: resized(half) },
    {
      from: from + half * widest.from,
      to: to + half * widest.to,
      axes: resized(widest.size - half),
    },
  ];
}

class Gathering implements Ranges {
  readonly gives = "new";
  private band = { start: 0, bytes: new Uint8Array(0) };

  constructor(
    private readonly storage: OpenSource,
    private readonly whole: Box,
    private readonly laneBytes: number,
    readonly size: number,
  ) {}

  async read(offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array> {
    const result = allocating(length, () => new Uint8Array(length));
    for (let at = offset; at < offset + length; at = this.band.start + this.band.bytes.length) {
      if (at < this.band.start || at >= this.band.start + this.band.bytes.length)
        await this.loadBandAt(at / this.laneBytes, this.storage.until(signal));
      const { start, bytes } = this.band;
      result.set(bytes.subarray(at - start, offset + length - start), at - offset);
    }
    return result;
  }

  /** A band is a run along the outermost axis whose items fit in one. */
  private async loadBandAt(lane: number, storage: OpenSource): Promise<void> {
    const { axes } = this.whole;
    const most = BAND_BYTES / this.laneBytes;
    const cut = axes.findIndex(({ to }) => to <= most);
    const indexOn = ({ size, to }: Axis) => Math.floor(lane / to) % size;
    const outer = axes[cut] as Axis;
    const size = Math.min(Math.floor(most / outer.to), outer.size - indexOn(outer));
    const from = axes
      .slice(0, cut + 1)
      .reduce((sum, axis) => sum + indexOn(axis) * axis.from, this.whole.from);
    const bytes = new Uint8Array(size * outer.to * this.laneBytes);
    const box = { from, to: 0, axes: [{ ...outer, size }, ...axes.slice(cut + 1)] };
    await this.gather(box, storage, this.lanesOf(bytes));
    this.band = { start: Math.floor(lane / outer.to) * outer.to * this.laneBytes, bytes };
  }

  private async gather(box: Box, storage: OpenSource, band: Lanes): Promise<void> {
    const length = box.axes.reduce((sum, axis) => sum + reachOf(axis), 1) * this.laneBytes;
    if (length > SCAN_BYTES) {
      for (const half of halvesOf(box)) await this.gather(half, storage, band);
      return;
    }
    const source = this.lanesOf(await storage.read(box.from * this.laneBytes, length));
    copy(source, band, 0, box.to, box.axes);
  }

  private lanesOf({ buffer, byteOffset, length }: Uint8Array): Lanes {
    const Type =
      this.laneBytes === 4 ? Uint32Array : this.laneBytes === 2 ? Uint16Array : Uint8Array;
    return new Type(buffer as ArrayBuffer, byteOffset, length / this.laneBytes);
  }
}

/** How many of the storage's elements the view needs. */
export function extentOf({ offset, shape, strides }: View): number {
  if (shape.includes(0)) return 0;
  return shape.reduce((sum, size, i) => sum + (size - 1) * (strides[i] as number), offset + 1);
}

/** The view must lie within the storage. */
export function viewOn(storage: OpenSource, view: View, elementBytes: number): OpenSource {
  const size = view.shape.reduce((a, b) => a * b, elementBytes);
  const laneBytes = Math.min(elementBytes, 4);
  const axes = axesOf(view, elementBytes / laneBytes);
  const start = view.offset * elementBytes;
  if (size === 0 || (axes.length === 1 && axes[0]?.from === 1))
    return windowOn(storage, start, size);
  return new OpenSource(
    new Gathering(storage, { from: start / laneBytes, to: 0, axes }, laneBytes, size),
  );
}
