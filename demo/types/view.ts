import { fill, h } from "../dom.js";
import { BrokenLink, readState } from "../link.js";
import { keep, type Page, type View } from "../page.js";
import { field, hint, intro, select, VERBATIM } from "../widgets.js";
import { compared } from "./compared.js";
import { typesBroughtBy } from "./pasted.js";
import { fitted, OPS, specialized } from "./specialized.js";

const EXAMPLE = {
  op: "MapDataset",
  dtypes: "int32, string",
  a: "OPTIONAL[PRODUCT[TENSOR[INT32], TENSOR[FLOAT]]]",
  b: "OPTIONAL[PRODUCT[TENSOR[INT32], TENSOR[HALF]]]",
};

const describeFound = (count: number): string =>
  count === 2
    ? "Found two types in the message."
    : `Found ${count} types in the message. These are the first two.`;

export function create(page: Page): View {
  const [holds, comparison] = [
    h("div", { "aria-live": "polite" }),
    h("div", { "aria-live": "polite" }),
  ];
  // An op that takes one dtype shows only the first, and the next op may take them all again.
  let typedDTypes = "";
  const op = select([...OPS.keys()], (name) => {
    dtypes.value = fitted(name, typedDTypes);
    render();
    page.save(state());
  });
  const dtypes = h("input", {
    ...VERBATIM,
    oninput(event: InputEvent) {
      typedDTypes = dtypes.value;
      render();
      keep(page, state(), event);
    },
  });
  const dtypesField = field("", dtypes);
  const typeField = () => h("textarea", { ...VERBATIM, rows: 3, oninput: editType });
  const [a, b] = [typeField(), typeField()];
  const controls = { op, dtypes, a, b };
  const state = () =>
    Object.entries(controls).map(([key, { value }]): [string, string] => [key, value]);

  function editType(event: InputEvent): void {
    const types = typesBroughtBy(event);
    if (types) [a.value = "", b.value = ""] = types;
    render();
    if (types) {
      page.step(state());
      page.notify(describeFound(types.length));
    } else keep(page, state(), event);
  }

  function render(): void {
    const attribute = OPS.get(op.value);
    dtypesField.hidden = attribute === undefined;
    fill(dtypesField.firstElementChild as Element, attribute?.name);
    fill(holds, specialized(op.value, dtypes.value));
    fill(comparison, compared(a.value, b.value));
  }

  function show(link: URLSearchParams): void {
    const given = readState(link, EXAMPLE);
    if (!OPS.has(given.op)) throw new BrokenLink();
    for (const [key, control] of Object.entries(controls))
      control.value = given[key as keyof typeof given];
    typedDTypes = given.dtypes;
    render();
  }

  const root = h(
    "div",
    {},
    intro(
      "What is inside a variant?",
      "TensorFlow’s full types say what a dataset, a list or an optional holds.",
    ),
    h(
      "div",
      { class: "columns" },
      h(
        "section",
        { class: "panel" },
        h("h2", {}, "Specialize an op"),
        hint("An op declares its output with blanks, which a node’s dtypes fill in."),
        field("Op", op),
        dtypesField,
        holds,
      ),
      h(
        "section",
        { class: "panel" },
        h("h2", {}, "Compare two types"),
        hint(
          "Use this notation or a text proto, or paste a whole “Type inference failed” warning.",
        ),
        field("Type A", a),
        field("Type B", b),
        comparison,
      ),
    ),
  );
  return { root, show };
}
