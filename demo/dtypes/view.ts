import { asDType, type DType, listDTypes } from "tensorspec";
import { fill, h } from "../dom.js";
import { grouped } from "../figures.js";
import { BrokenLink, readState, type State } from "../link.js";
import { keep, type Page, type View } from "../page.js";
import { callout, field, hint, intro, select, VERBATIM } from "../widgets.js";
import { MOST_DIGITS, parseNumber } from "./decimal.js";
import { encode, textOf } from "./encoding.js";
import { FORMATS, FormatTable } from "./formats.js";
import { formula } from "./formula.js";
import { numberLine } from "./number-line.js";
import { limits, namesElsewhere, promotions } from "./reference.js";
import { holdStill, letGo } from "./still.js";

const NAMES: string[] = listDTypes()
  .filter((dtype) => !dtype.isRef)
  .map(String);
const EXAMPLE = { value: "300.7", dtype: "bfloat16", a: "int32", b: "float16", bits: "" };
const PROMPT = "Type a number such as 0.1, 65520, -3e38, inf or NaN.";

/** Bits that were set by hand. The number's text can't say which NaN they are. */
interface Flipped {
  dtype: DType;
  code: bigint;
}

function readFlipped(text: string): Flipped | undefined {
  if (text === "") return undefined;
  const [, name, hex] = /^(\w+):([\da-f]{1,16})$/.exec(text) ?? [];
  const dtype = FORMATS.find((each) => each.name === name);
  if (!dtype || BigInt(`0x${hex}`) >> BigInt(dtype.bits)) throw new BrokenLink();
  return { dtype, code: BigInt(`0x${hex}`) };
}

export function create(page: Page): View {
  let flipped: Flipped | undefined;
  const [status, closeUp, names, promotion] = [
    h("div", { "aria-live": "polite" }),
    h("div"),
    h("section"),
    h("div"),
  ];
  const value = h("input", {
    ...VERBATIM,
    oninput(event: InputEvent) {
      flipped = undefined;
      letGo(root);
      render();
      keep(page, state(), event);
    },
  });
  const picker = () => select(NAMES, picked);
  const controls = { value, dtype: picker(), a: picker(), b: picker() };
  const formats = new FormatTable({ onChoose: choose, onFlip: flip });
  const panel = h(
    "section",
    { class: "panel close-up holds-still" },
    field("Dtype", controls.dtype),
    closeUp,
  );

  function state(): State {
    const entries: State = Object.entries(controls).map(([key, control]) => [key, control.value]);
    return flipped
      ? [...entries, ["bits", `${flipped.dtype.name}:${flipped.code.toString(16)}`]]
      : entries;
  }

  function picked(): void {
    render();
    page.save(state());
  }

  function choose(dtype: DType): void {
    controls.dtype.value = dtype.name;
    picked();
    panel.scrollIntoView({ block: "nearest" });
  }

  function flip(dtype: DType, code: bigint, button: HTMLElement): void {
    const isFirst = flipped === undefined;
    flipped = { dtype, code };
    value.value = textOf(code, dtype);
    controls.dtype.value = dtype.name;
    page[isFirst ? "step" : "save"](state());
    holdStill(root, button, render);
  }

  function render(): void {
    const dtype = asDType(controls.dtype.value);
    const typed = parseNumber(value.value);
    const isWrong = !typed && value.value.trim() !== "";
    value.ariaInvalid = String(isWrong);
    fill(
      status,
      isWrong
        ? callout(
            "error",
            `${PROMPT} It may have up to ${grouped(MOST_DIGITS)} digits when written out.`,
          )
        : !typed && hint(PROMPT),
    );
    formats.element.hidden = !typed;
    fill(closeUp);
    if (typed) {
      const encodingIn = (each: DType) =>
        encode(typed, each, each === flipped?.dtype ? flipped.code : undefined);
      const encoding = FORMATS.includes(dtype) && encodingIn(dtype);
      formats.show(typed, encodingIn, dtype);
      fill(closeUp, encoding && [formula(encoding), numberLine(encoding, typed)]);
    }
    closeUp.append(limits(dtype));
    fill(names, namesElsewhere(dtype));
    fill(promotion, promotions([asDType(controls.a.value), asDType(controls.b.value)]));
  }

  function show(link: URLSearchParams): void {
    const given = readState(link, EXAMPLE);
    if (![given.dtype, given.a, given.b].every((name) => NAMES.includes(name)))
      throw new BrokenLink();
    flipped = readFlipped(given.bits);
    for (const [key, control] of Object.entries(controls))
      control.value = given[key as keyof typeof given];
    if (flipped) value.value = textOf(flipped.code, flipped.dtype);
    letGo(root);
    render();
  }

  const root = h(
    "div",
    {},
    intro(
      "What does each format make of a number?",
      "Click a bit to flip it. The sign is boxed, and the exponent is underlined.",
    ),
    h(
      "div",
      { class: "dtypes" },
      h("div", { class: "number" }, field("Number", value), status),
      panel,
      formats.element,
    ),
    h(
      "div",
      { class: "columns" },
      names,
      h(
        "section",
        {},
        h("h2", {}, "Two dtypes, added"),
        h("div", { class: "row" }, field("First", controls.a), field("Second", controls.b)),
        promotion,
      ),
    ),
  );
  return { root, show };
}
