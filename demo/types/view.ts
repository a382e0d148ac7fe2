import type { DTypeName } from "tensorspec";
import {
  explainSubtype,
  type FullType,
  findFullTypes,
  formatFullType,
  isEqual,
  listOps,
  parseFullType,
  specializeType,
} from "tensorspec/graph";
import { type Child, fill, h } from "../dom.js";
import { BrokenLink, type Page, readState } from "../link.js";
import { callout, field, intro, messageOf, select, VERBATIM } from "../widgets.js";

const OPS = new Map(listOps().map((op) => [op.name ?? "", op]));
const EXAMPLE = {
  op: "MapDataset",
  dtypes: "int32, string",
  a: "OPTIONAL[PRODUCT[TENSOR[INT32], TENSOR[FLOAT]]]",
  b: "OPTIONAL[PRODUCT[TENSOR[INT32], TENSOR[HALF]]]",
};

function orError(render: () => Child): Child {
  try {
    return render();
  } catch (error) {
    return callout("error", messageOf(error));
  }
}

function attributesOf(opName: string): string[] {
  return (OPS.get(opName)?.attr ?? []).map((attr) => (attr as { name: string }).name);
}

function specialized(opName: string, text: string): Child {
  const dtypes = text.split(/[\s,]+/).filter(Boolean) as DTypeName[];
  const attrs = Object.fromEntries(
    dtypes.length === 0 ? [] : attributesOf(opName).map((name) => [name, dtypes]),
  );
  const outputs = specializeType(opName, attrs).args ?? [];
  return outputs.map((type) =>
    callout("ok", "Its output holds ", h("code", {}, formatFullType(type))),
  );
}

/** A type in our notation, with the argument at `path` marked. */
function marked(type: FullType, path: readonly number[]): Child {
  const [index, ...rest] = path;
  const { args = [], ...head } = type;
  if (index === undefined || index >= args.length || type.typeId === "TFT_ENCODED")
    return h("mark", {}, formatFullType(type));
  return [
    formatFullType(head),
    "[",
    args.map((arg, at) => [at > 0 && ", ", at === index ? marked(arg, rest) : formatFullType(arg)]),
    "]",
  ];
}

function compared(first: string, second: string): Child {
  const [a, b] = [parseFullType(first), parseFullType(second)];
  const failure = explainSubtype(a, b);
  if (!failure) return callout("ok", isEqual(a, b) ? "A and B are equal." : "A is a subtype of B.");
  if (!explainSubtype(b, a))
    return callout("ok", "B is a subtype of A, though not A of B. ", failure.message);
  const line = (name: string, type: FullType) =>
    h("p", {}, `${name}: `, h("code", {}, marked(type, failure.path)));
  return callout(
    "error",
    "Neither is a subtype of the other. ",
    failure.message,
    line("A", a),
    line("B", b),
  );
}

function typesInLog(text: string): string[] {
  try {
    return findFullTypes(text).map(formatFullType);
  } catch {
    // It is half typed, which the comparison reports.
    return [];
  }
}

export function open({ root, state: given, save, notify }: Page): void {
  const state = readState(given, EXAMPLE);
  if (!OPS.has(state.op)) throw new BrokenLink();
  const [holds, comparison] = [
    h("div", { "aria-live": "polite" }),
    h("div", { "aria-live": "polite" }),
  ];
  const dtypes = h("input", {
    ...VERBATIM,
    value: state.dtypes,
    oninput: () => update({ dtypes: dtypes.value }),
  });
  const dtypesField = field("", dtypes);
  const [a, b] = [typeField("a"), typeField("b")];

  function typeField(key: "a" | "b"): HTMLTextAreaElement {
    const oninput = () => {
      const [first, second] = typesInLog(area.value);
      if (!first || !second) return update({ [key]: area.value });
      [a.value, b.value] = [first, second];
      update({ a: first, b: second });
      notify("Found two types in the message.");
    };
    const area = h("textarea", { ...VERBATIM, rows: 3, oninput }, state[key]);
    return area;
  }

  function update(changes: Partial<typeof state>): void {
    save(Object.entries(Object.assign(state, changes)));
    render();
  }

  function render(): void {
    const [attribute] = attributesOf(state.op);
    dtypesField.hidden = attribute === undefined;
    fill(dtypesField.firstElementChild as Element, attribute);
    fill(
      holds,
      orError(() => specialized(state.op, state.dtypes)),
    );
    fill(
      comparison,
      orError(() => compared(state.a, state.b)),
    );
  }

  fill(
    root,
    intro(
      "What is inside a variant?",
      "TensorFlow’s full types say what a dataset, a list or an optional holds.",
    ),
    h("h2", {}, "Specialize an op"),
    h(
      "div",
      { class: "row" },
      field(
        "Op",
        select([...OPS.keys()], state.op, (op) => update({ op })),
      ),
      dtypesField,
    ),
    holds,
    h("h2", {}, "Compare two types"),
    h(
      "p",
      { class: "hint" },
      "Use this notation or a text proto, or paste a whole “Type inference failed” warning.",
    ),
    h("div", { class: "columns" }, field("Type A", a), field("Type B", b)),
    comparison,
  );
  render();
}
