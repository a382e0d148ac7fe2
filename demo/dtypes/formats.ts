import { type DType, finfo, listDTypes } from "tensorspec";
import { type Child, h } from "../dom.js";
import { button, figure, table } from "../widgets.js";
import { decode, encode, type Value } from "./encoding.js";

const FORMATS = listDTypes()
  .filter((dtype) => !dtype.isRef && (dtype.isFloating || dtype.isInteger))
  .sort((a, b) => Number(b.isFloating) - Number(a.isFloating) || b.bits - a.bits);

function fieldOf(dtype: DType, bit: number): string {
  if (!dtype.isFloating) return "value";
  const { mantissaBits, exponentBits } = finfo(dtype);
  return bit < mantissaBits ? "mantissa" : bit < mantissaBits + exponentBits ? "exponent" : "sign";
}

/** One tab stop for the row; the arrow keys move within it. */
function moveFocus({ key, target }: KeyboardEvent): void {
  const from = target as HTMLElement;
  const to =
    key === "ArrowLeft"
      ? from.previousElementSibling
      : key === "ArrowRight"
        ? from.nextElementSibling
        : null;
  (to as HTMLElement | null)?.focus();
}

function bitsOf(dtype: DType, code: bigint, choose: (value: Value, focus: string) => void): Child {
  const buttons = Array.from({ length: dtype.bits }, (_, place) => {
    const bit = dtype.bits - 1 - place;
    const mask = 1n << BigInt(bit);
    const id = `${dtype.name}-bit-${bit}`;
    return button(code & mask ? "1" : "0", () => choose(decode(code ^ mask, dtype), id), {
      id,
      class: fieldOf(dtype, bit),
      tabindex: place === 0 ? "0" : "-1",
      "aria-label": `Bit ${bit}, ${fieldOf(dtype, bit)}: ${code & mask ? 1 : 0}`,
    });
  });
  return h(
    "div",
    { class: "bits", role: "toolbar", "aria-label": `Bits of ${dtype.name}`, onkeydown: moveFocus },
    buttons,
  );
}

export function formatTable(value: Value, choose: (value: Value, focus: string) => void): Child {
  const rows = FORMATS.map((dtype) => {
    const { code, stored, error, below, above, note } = encode(value, dtype);
    const digits = dtype.bits === 64 ? 17 : 9;
    const neighbours = [below, above].map((each) =>
      h("div", {}, each === undefined ? "none" : figure(each, digits)),
    );
    return [
      dtype.name,
      bitsOf(dtype, code, choose),
      [figure(stored, digits), note && h("em", { class: "tag" }, note)],
      error === 0 ? "exact" : Number.isFinite(error) ? figure(error, 3) : "–",
      neighbours,
    ];
  });
  return table(
    "The number in every format",
    ["Format", "Bits", "Stored value", "Error", "Neighbours"],
    rows,
    "formats",
  );
}
