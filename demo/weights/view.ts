import type { DTypeName } from "tensorspec";
import { fill, h } from "../dom.js";
import { BROKEN_LINK, readState } from "../link.js";
import type { Page, View } from "../page.js";
import { callout, code, field, hint, introWith, select } from "../widgets.js";
import { Contents } from "./contents.js";
import { Job } from "./job.js";
import type { Listed, Opened } from "./messages.js";
import { filePicker } from "./picker.js";
import { report } from "./report.js";
import { breakable, typeOf } from "./tree.js";

const UNCHOSEN = "Choose…";
const FIRST_IN_SAMPLE = "attention.weight";

/** What is open. A link can't carry the visitor's files, so it has only a key to this. */
interface Visit {
  /** Undefined for the sample. */
  readonly files?: File[];
  tensor?: string;
  dtype?: DTypeName;
}

function titleOf(files: readonly File[] | undefined): string {
  const names = files?.map(({ name }) => name).sort() ?? ["The sample"];
  const main =
    names.find((name) => /\.(safetensors|gguf|np[yz]|pth?|ckpt|onnx|keras|h5)$/i.test(name)) ??
    names[0];
  return `${main}${names.length > 1 ? `, and ${names.length - 1} more` : ""}`;
}

export function create(page: Page): View {
  const [question, sidebar, heading, result] = [h("div"), h("section"), h("div"), h("div")];
  const visits = new Map<string, Visit>();
  let visit: Visit = {};
  let contents: Contents | undefined;
  let chosen: Listed | undefined;

  const job = new Job((answer) => {
    if (answer.kind === "opened") showFile(answer.opened);
    if (answer.kind === "analysed" && chosen) fill(result, report(chosen, answer.analysis));
  });
  const main = h("section", { class: "analysis" }, heading, job.element, result);

  function open(next: Visit): void {
    if (next !== visit) fill(question);
    [visit, contents] = [next, undefined];
    for (const part of [sidebar, heading, result]) fill(part);
    job.start({ kind: "open", files: visit.files, dtype: visit.dtype });
  }

  function analyse(tensor: Listed): void {
    chosen = tensor;
    visit.tensor = tensor.name;
    contents?.mark(tensor);
    fill(
      heading,
      h("h2", { class: "name" }, breakable(tensor.name || "The array")),
      hint(code(typeOf(tensor))),
    );
    fill(result);
    job.start({ kind: "analyse", name: tensor.name });
  }

  function choose(tensor: Listed): void {
    analyse(tensor);
    if (!visit.files) page.save([["tensor", tensor.name]]);
    const { top } = main.getBoundingClientRect();
    const isBelowTheList = main.offsetLeft === sidebar.offsetLeft;
    if (top < 0 || isBelowTheList) main.scrollIntoView();
  }

  function askForDType(candidates: readonly DTypeName[]): void {
    const menu = select([UNCHOSEN, ...candidates], (name) => {
      visit.dtype = candidates.find((each) => each === name);
      open(visit);
    });
    menu.value = visit.dtype ?? UNCHOSEN;
    fill(
      question,
      callout("note", "NumPy saved these values without their dtype.", field("They are", menu)),
    );
  }

  function showFile(opened: Opened): void {
    // The menu stays as it is, since the arrow keys pass through choices on the way to one.
    if (opened.candidates.length > 0 && !question.hasChildNodes()) askForDType(opened.candidates);
    if (opened.tensors.length === 0 && opened.candidates.length > 0) return;
    const { files, tensor: wanted } = visit;
    contents = new Contents(titleOf(files), opened, choose);
    fill(sidebar, contents.element);
    const named = (name: string | undefined) =>
      contents?.tensors.find((each) => each.name === name);
    if (!files && wanted && !named(wanted)) page.notify(BROKEN_LINK);
    const tensor = named(wanted) ?? (files ? contents.tensors[0] : named(FIRST_IN_SAMPLE));
    if (tensor) analyse(tensor);
  }

  function show(state: URLSearchParams): void {
    const { tensor, own } = readState(state, { tensor: "", own: "" });
    open(visits.get(own) ?? { tensor: tensor || undefined });
  }

  const picker = filePicker(
    (files) => {
      const key = Date.now().toString(36);
      open({ files });
      visits.set(key, visit);
      page.step([["own", key]]);
    },
    () => {
      open({});
      page.step([["tensor", FIRST_IN_SAMPLE]]);
    },
  );
  const root = h(
    "div",
    {},
    introWith(
      picker,
      "What would a narrower format lose?",
      "Open a checkpoint, such as safetensors, GGUF, .pt or ONNX, or all of a model’s files with its config.json.",
    ),
    question,
    h("div", { class: "weights" }, sidebar, main),
  );
  return { root, show };
}
