import { type Child, h } from "./dom.js";

/** For fields that hold code, which no keyboard should correct. */
export const VERBATIM = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

export function intro(title: string, text: string): Child {
  return [h("h1", {}, title), h("p", { class: "lede" }, text)];
}

let fieldCount = 0;

export function field(label: string, control: HTMLElement): HTMLElement {
  control.id = `field-${++fieldCount}`;
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

export function select(
  choices: readonly string[],
  chosen: string,
  onChange: (choice: string) => void,
): HTMLSelectElement {
  const options = choices.map((choice) => h("option", { selected: choice === chosen }, choice));
  const element = h("select", { onchange: () => onChange(element.value) }, options);
  return element;
}

export function button(
  label: Child,
  onClick: () => void,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  return h("button", { type: "button", onclick: onClick, ...attributes }, label);
}

const TITLES = { ok: "✓", warning: "Warning:", error: "Error:" };

export function callout(kind: keyof typeof TITLES, ...children: Child[]): HTMLElement {
  return h("div", { class: `callout ${kind}` }, h("strong", {}, TITLES[kind]), " ", children);
}

/** A sentence of the library's, whose code stands between backticks. */
export function prose(text: string): Child {
  return text.split("`").map((part, index) => (index % 2 === 0 ? part : h("code", {}, part)));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A table whose rows start with their heading. It scrolls sideways by itself, keyboard included. */
export function table(
  label: string,
  head: readonly string[],
  rows: readonly (readonly Child[])[],
  kind = "",
): HTMLElement {
  const row = ([first, ...rest]: readonly Child[]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell, index) => h("td", { "data-label": head[index + 1] }, cell)),
    );
  const headings = h(
    "thead",
    {},
    h(
      "tr",
      {},
      head.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  return h(
    "div",
    { class: "scroll", role: "region", "aria-label": label, tabindex: 0 },
    h("table", { class: kind }, head.length > 0 && headings, h("tbody", {}, rows.map(row))),
  );
}

export function facts(entries: readonly (readonly [string, Child])[]): HTMLElement {
  return h(
    "dl",
    { class: "facts" },
    entries.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

/** A number to about `digits` figures, with its sign kept even at zero. */
export function figure(value: number | bigint, digits = 9): string {
  if (typeof value === "bigint" || Number.isSafeInteger(value))
    return Object.is(value, -0) ? "-0" : String(value);
  const rounded = Number(value.toPrecision(digits));
  if (!Number.isFinite(value)) return String(value);
  return Math.abs(value) < 1e-4 || Math.abs(value) >= 1e9
    ? value.toExponential(digits - 1).replace(/\.?0*e/, "e")
    : String(rounded);
}
