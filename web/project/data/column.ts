// What pandas would make of a column of text.

import type { Plain } from "../settings/literal.js";

const MOST_LEVELS = 1_000;

// The defaults of `read_csv`.
const MISSING =
  /^(|#N\/A|#N\/A N\/A|#NA|-?1\.#IND|-?1\.#QNAN|-?NaN|-?nan|<NA>|N\/A|NA|NULL|None|n\/a|null)$/;
const INTEGER = /^\s*[+-]?\d+\s*$/;
const FLOAT = /^\s*[+-]?((\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|inf|infinity)\s*$/i;
const BOOL = /^(true|false)$/i;

type Kind = "bool" | "int64" | "huge" | "float64" | "object";

function kindOf(cell: string): Kind {
  // A long integer may need uint64, or not fit at all.
  if (INTEGER.test(cell)) return cell.length > 18 ? "huge" : "int64";
  return FLOAT.test(cell) ? "float64" : BOOL.test(cell) ? "bool" : "object";
}

export class Column {
  private readonly kinds = new Set<Kind>();
  private readonly cells = new Set<string>();
  private isFull = true;

  constructor(private readonly name: string) {}

  add(cell: string): void {
    if (this.cells.has(cell)) return;
    if (MISSING.test(cell)) {
      this.isFull = false;
      return;
    }
    this.kinds.add(kindOf(cell));
    if (this.cells.size <= MOST_LEVELS) this.cells.add(cell);
  }

  /**
   * Its name; its dtype; how many values differ; the least of them, if they are a range of
   * integers; and whether none is missing. From a part of the column, only that it has text is sure.
   */
  describe(isWhole: boolean): Plain {
    const dtype = this.dtype();
    if (!isWhole) return [this.name, dtype === "object" ? dtype : null, null, null, false];
    const isCounted = this.isFull && this.cells.size <= MOST_LEVELS;
    if (!isCounted || (dtype !== "int64" && dtype !== "object"))
      return [this.name, dtype, null, null, this.isFull];
    if (dtype === "object") return [this.name, dtype, this.cells.size, null, true];
    const numbers = new Set(Array.from(this.cells, BigInt));
    const sorted = Array.from(numbers, Number).sort((a, b) => a - b);
    const [first = -1] = sorted;
    const isRange = first >= 0 && first < MOST_LEVELS && sorted.at(-1) === first + numbers.size - 1;
    return [this.name, dtype, numbers.size, isRange ? first : null, true];
  }

  private dtype(): string | null {
    const { kinds, isFull } = this;
    if (kinds.has("bool")) return kinds.size === 1 && isFull ? "bool" : "object";
    if (kinds.has("object")) return "object";
    if (kinds.has("huge")) return null;
    return kinds.has("float64") || !isFull ? "float64" : "int64";
  }
}
