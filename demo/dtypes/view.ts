import {
  asDType,
  type DType,
  dtypeName,
  finfo,
  isTrainable,
  listDialects,
  listDTypes,
  listPromotionRules,
  type PromotionRules,
  resultType,
  TensorSpecError,
} from "tensorspec";
import { type Child, fill, h } from "../dom.js";
import { BrokenLink, type Page, readState } from "../link.js";
import { callout, facts, field, figure, intro, select, table, VERBATIM } from "../widgets.js";
import { parseValue, type Value } from "./encoding.js";
import { formatTable } from "./formats.js";

const NAMES: string[] = listDTypes()
  .filter((dtype) => !dtype.isRef)
  .map(String);
const EXAMPLE = { value: "300.7", dtype: "bfloat16", a: "int32", b: "float16" };

function describe(dtype: DType): Child {
  const float = dtype.isFloating || dtype.isComplex ? finfo(dtype) : undefined;
  const { min, max } = float ?? dtype;
  const names = listDialects().flatMap((dialect) => {
    const name = dtypeName(dtype, dialect);
    return name === null ? [] : [[dialect, h("code", {}, name)] as const];
  });
  return [
    facts([
      ["Range", min === null || max === null ? "none" : `${figure(min, 5)} to ${figure(max, 5)}`],
      ["Trainable", isTrainable(dtype) ? "yes" : "no"],
      ...(float
        ? ([
            ["Smallest above 0", figure(float.smallestSubnormal, 5)],
            ["Step at 1", figure(float.eps, 5)],
          ] as const)
        : []),
    ]),
    h("h3", {}, "Its names elsewhere"),
    facts(names),
  ];
}

function promoted(operands: DType[], rules: PromotionRules): Child {
  try {
    return h("code", {}, resultType(operands, { rules }));
  } catch (error) {
    if (error instanceof TensorSpecError) return h("em", {}, "refused");
    throw error;
  }
}

export function open({ root, state: given, save }: Page): void {
  const state = readState(given, EXAMPLE);
  if (![state.dtype, state.a, state.b].every((name) => NAMES.includes(name)))
    throw new BrokenLink();
  const [formats, details, promotion] = [h("div"), h("div"), h("div")];
  const input = h("input", {
    ...VERBATIM,
    value: state.value,
    oninput: () => set("value", input.value),
  });

  function set(key: keyof typeof state, text: string): void {
    state[key] = text;
    save(Object.entries(state));
    render();
  }

  function choose(value: Value, focus: string): void {
    input.value = Object.is(value, -0) ? "-0" : String(value);
    set("value", input.value);
    document.getElementById(focus)?.focus();
  }

  function render(): void {
    const value = parseValue(state.value);
    input.ariaInvalid = String(value === undefined);
    fill(
      formats,
      value === undefined
        ? callout("error", "Type a number such as 0.1, -3e38, inf or NaN.")
        : formatTable(value, choose),
    );
    fill(details, describe(asDType(state.dtype)));
    const operands = [asDType(state.a), asDType(state.b)];
    fill(
      promotion,
      table(
        "Promotion",
        ["Rules", "Result"],
        listPromotionRules().map((rules) => [rules, promoted(operands, rules)]),
      ),
    );
  }

  const picker = (label: string, key: keyof typeof state) =>
    field(
      label,
      select(NAMES, state[key], (name) => set(key, name)),
    );
  fill(
    root,
    intro(
      "What does each format make of a number?",
      "Click a bit to flip it. The sign is boxed, and the exponent is underlined.",
    ),
    h("div", { class: "row" }, field("Number", input)),
    formats,
    h(
      "div",
      { class: "columns" },
      h(
        "section",
        {},
        h("h2", {}, "One dtype"),
        h("div", { class: "row" }, picker("Dtype", "dtype")),
        details,
      ),
      h(
        "section",
        {},
        h("h2", {}, "Two dtypes, added"),
        h("div", { class: "row" }, picker("First", "a"), picker("Second", "b")),
        promotion,
      ),
    ),
  );
  render();
}
