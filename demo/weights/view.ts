import { type DTypeName, listDTypes } from "tensorspec";
import type { TensorInfo } from "tensorspec/files";
import { type Child, fill, h } from "../dom.js";
import { type Page, readState } from "../link.js";
import { button, callout, facts, field, intro, select, VERBATIM } from "../widgets.js";
import { tensorList, typeOf } from "./list.js";
import type { Answer, Request } from "./messages.js";
import { report } from "./report.js";

const OPAQUE_DTYPES = listDTypes()
  .filter((type) => !type.isRef && type.isCastable && !type.isQuantized && type.size <= 2)
  .map(String);

export function open({ root, state, save, notify, closed }: Page): void {
  const wanted = readState(state, { tensor: "" }).tensor;
  const worker = new Worker(new URL("worker.js", document.baseURI), { type: "module" });
  closed.addEventListener("abort", () => worker.terminate());

  const [sidebar, heading, result] = [h("section"), h("div"), h("div")];
  const progress = h("progress", { "aria-label": "Progress", value: 0 });
  const working = h(
    "p",
    { class: "row working", hidden: true },
    progress,
    button("Cancel", cancel),
  );
  let latest = 0;
  let file: File | undefined;
  let chosen: TensorInfo | undefined;

  function send(request: Request): void {
    worker.postMessage({ id: ++latest, request });
    progress.value = 0;
    working.hidden = request.kind === "cancel";
    fill(result);
  }

  function cancel(): void {
    send({ kind: "cancel" });
    fill(result, h("p", {}, "Cancelled."));
  }

  function openFile(next: File | undefined, npyDType?: DTypeName): void {
    file = next;
    fill(sidebar);
    fill(heading);
    send({ kind: "open", file, npyDType });
  }

  function choose(tensor: TensorInfo): void {
    chosen = tensor;
    // A link can't carry the user's file, so it says nothing of it.
    save(file ? [] : [["tensor", tensor.name]]);
    fill(
      heading,
      h("h2", { class: "name" }, tensor.name),
      h("p", { class: "hint" }, h("code", {}, typeOf(tensor))),
    );
    send({ kind: "analyse", name: tensor.name });
  }

  function showFile(tensors: TensorInfo[], metadata: Record<string, string>): void {
    const linked = file ? undefined : tensors.find(({ name }) => name === wanted);
    const first = linked ?? tensors[0];
    if (first) choose(first);
    if (!file && wanted && !linked) notify("That link is broken, so this is the example instead.");
    const list = h("div");
    const showList = () => {
      const matches = tensors.filter(({ name }) =>
        name.toLowerCase().includes(filter.value.toLowerCase()),
      );
      fill(
        list,
        matches.length > 0 ? tensorList(matches, chosen, choose) : h("p", {}, "No tensors."),
      );
    };
    const filter = h("input", { ...VERBATIM, type: "search", oninput: showList });
    const notes = Object.entries(metadata)
      .slice(0, 20)
      .map(([key, value]) => [key.slice(0, 200), value.slice(0, 200)] as const);
    fill(
      sidebar,
      h("h2", { class: "name" }, file?.name ?? "The sample"),
      field(`Filter by name (${tensors.length.toLocaleString("en")} in all)`, filter),
      list,
      facts(notes),
    );
    showList();
  }

  function askForDType(): Child {
    const menu = select(["Choose…", ...OPAQUE_DTYPES], "", (name) =>
      openFile(file, name as DTypeName),
    );
    return [
      callout("warning", "NumPy saved these values without their dtype."),
      field("They are", menu),
    ];
  }

  worker.onerror = () =>
    fill(result, callout("error", "The worker that reads files could not start."));
  worker.onmessage = ({ data: { id, answer } }: MessageEvent<{ id: number; answer: Answer }>) => {
    if (id !== latest) return;
    working.hidden = answer.kind !== "progress";
    if (answer.kind === "progress") progress.value = answer.fraction;
    if (answer.kind === "opened") showFile(answer.tensors, answer.metadata);
    if (answer.kind === "analysed") fill(result, report(answer.analysis));
    if (answer.kind === "failed")
      fill(result, answer.needsDType ? askForDType() : callout("error", answer.message));
  };

  const picker = h("input", {
    type: "file",
    onchange: () => picker.files?.[0] && openFile(picker.files[0]),
  });
  const listen = { signal: closed };
  addEventListener("dragover", (event) => event.preventDefault(), listen);
  addEventListener(
    "drop",
    (event) => {
      event.preventDefault();
      if (event.dataTransfer?.files[0]) openFile(event.dataTransfer.files[0]);
    },
    listen,
  );

  fill(
    root,
    intro(
      "What would a narrower format lose?",
      "Open a safetensors or npy file. It never leaves your browser.",
    ),
    h(
      "div",
      { class: "row drop" },
      field("Drop a file anywhere, or choose one", picker),
      button("Use the sample", () => openFile(undefined)),
    ),
    h("div", { class: "columns weights" }, sidebar, h("section", {}, heading, working, result)),
  );
  openFile(undefined);
}
