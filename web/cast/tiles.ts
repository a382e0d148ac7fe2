// Reorders a tensor through the core, a tile at a time. A tile is a box of elements that fits the
// core's buffers, and that lies in long runs in both the source and the target.

import { bytesOf, type Region } from "../base/bytes.js";
import { tileStaging, valuesCore } from "../wasm/values.js";
import { TILE_BYTES } from "./tables.generated.js";

type Side = "from" | "to";

/** Its size, and its strides in bytes. */
export type Axis = Readonly<Record<"size" | Side, number>>;

// The core copies this many elements of its first axis at once.
const SHORTEST_LOOP = 8;

const innermostFirst = (axes: readonly Axis[], side: Side) =>
  [...axes].sort((a, b) => a[side] - b[side]);

/** How far an axis spans, on the side where it is further in. */
const reachOf = ({ size, from, to }: Axis) => (size - 1) * Math.min(from, to);

function slicerOf(region: Region, start: number) {
  const { buffer, byteOffset } = bytesOf(region, start, 0);
  return (offset: number, length: number) => new Uint8Array(buffer, byteOffset + offset, length);
}

/**
 * For axes in the target's order, innermost first. The two inner loops then take those that are
 * innermost on the two sides.
 */
export function inLoopOrder(axes: readonly Axis[]): readonly Axis[] {
  const innermost = axes[0] as Axis;
  if (axes.length === 2 && innermost.size >= SHORTEST_LOOP) return axes;
  const first = axes.find(({ size }) => size >= SHORTEST_LOOP) ?? innermost;
  return [...new Set([first, innermost, ...innermostFirst(axes, "from")])];
}

function permuteStaged(axes: readonly Axis[], width: number): void {
  const message = valuesCore.begin().add(width);
  for (const { size, from, to } of inLoopOrder(axes)) message.add(size).add(from).add(to);
  valuesCore.ask((core) => core.permuteTile(), message);
}

/** For a tensor that is no larger than a tile. */
export function copyAsOneTile(
  source: Region,
  target: Region,
  axes: readonly Axis[],
  width: number,
): void {
  const { byteLength } = target;
  tileStaging.stage(source, 0, byteLength);
  permuteStaged(axes, width);
  tileStaging.collect(target, 0, byteLength);
}

export class Tiles {
  constructor(
    private readonly source: Region,
    private readonly target: Region,
    /** Of an element: 1, 2, 4 or 8 bytes. */
    private readonly width: number,
  ) {}

  /** Halves the box until it is a tile. The axis that is outermost on both sides is cut first. */
  copy(box: readonly Axis[], from = 0, to = 0): void {
    if (box.reduce((bytes, { size }) => bytes * size, this.width) <= TILE_BYTES) {
      this.copyTile(box, from, to);
      return;
    }
    const cut = box.reduce((best, axis) => (reachOf(axis) > reachOf(best) ? axis : best));
    const part = (size: number) => box.map((axis) => (axis === cut ? { ...cut, size } : axis));
    const half = Math.ceil(cut.size / 2);
    this.copy(part(half), from, to);
    this.copy(part(cut.size - half), from + half * cut.from, to + half * cut.to);
  }

  private copyTile(tile: readonly Axis[], from: number, to: number): void {
    const input = tileStaging.bytes(0);
    const source = slicerOf(this.source, from);
    this.forEachRun(tile, "from", (offset, staged, length) =>
      input.set(source(offset, length), staged),
    );
    this.permuteWithoutGaps(tile);
    const [output, target] = [slicerOf(tileStaging.bytes(1), 0), slicerOf(this.target, to)];
    this.forEachRun(tile, "to", (offset, staged, length) =>
      target(offset, length).set(output(staged, length)),
    );
  }

  /** In the staging buffers, a tile has each side's order of axes, with no gaps. */
  private permuteWithoutGaps(tile: readonly Axis[]): void {
    const strideOf = (axis: Axis, side: Side) =>
      tile.reduce(
        (bytes, other) => (other[side] < axis[side] ? bytes * other.size : bytes),
        this.width,
      );
    const staged = tile.map((axis) => ({
      size: axis.size,
      from: strideOf(axis, "from"),
      to: strideOf(axis, "to"),
    }));
    permuteStaged(staged, this.width);
  }

  /** Gives each run's offset from the tile's corner, its place in the staging buffer, and its length. */
  private forEachRun(
    tile: readonly Axis[],
    side: Side,
    visit: (offset: number, staged: number, length: number) => void,
  ): void {
    const outer = innermostFirst(tile, side);
    let [length, staged] = [this.width, 0];
    while (outer[0]?.[side] === length) length *= (outer.shift() as Axis).size;
    const walk = (level: number, offset: number): void => {
      const axis = outer[level];
      if (axis) {
        for (let i = 0; i < axis.size; i++) walk(level - 1, offset + i * axis[side]);
      } else {
        visit(offset, staged, length);
        staged += length;
      }
    };
    walk(outer.length - 1, 0);
  }
}
