import { fill, h } from "../dom.js";
import { BROKEN_LINK, readState } from "../link.js";
import type { Page, View } from "../page.js";
import { namedFiles, picker } from "../picker.js";
import { button, introWith, notLoaded } from "../widgets.js";
import { Viewer, type Visit } from "./viewer.js";

const FIRST_IN_SAMPLE = "attention.weight";

/** Undefined for the sample. */
type Source = File[] | undefined;

const sampleAt = (tensor: string): Visit<Source> => ({
  source: undefined,
  title: "The sample",
  tensor,
});

function titleOf(files: readonly File[]): string {
  const names = files.map(({ name }) => name).sort();
  const main =
    names.find((name) => /\.(safetensors|gguf|np[yz]|pth?|ckpt|onnx|keras|h5)$/i.test(name)) ??
    names[0];
  return `${main}${names.length > 1 ? `, and ${names.length - 1} more` : ""}`;
}

export function create(page: Page): View {
  // A link can't carry the visitor's files, so it has only a key to these.
  const visits = new Map<string, Visit<Source>>();
  let visit = sampleAt(FIRST_IN_SAMPLE);

  const worker = new Worker(new URL("weights-worker.js", document.baseURI), { type: "module" });
  const viewer = new Viewer<Source>(
    {
      post: (message) => worker.postMessage(message),
      listen: (receive) => worker.addEventListener("message", ({ data }) => receive(data)),
    },
    {
      onOpened({ tensors }) {
        if (visit.source || tensors.some(({ name }) => name === visit.tensor)) return;
        page.notify(BROKEN_LINK);
        visit.tensor = FIRST_IN_SAMPLE;
      },
      onChoose: (tensor) => !visit.source && page.save([["tensor", tensor]]),
    },
  );
  const body = h("div", {}, viewer.element);
  worker.onerror = () => fill(body, notLoaded());

  function open(next: Visit<Source>): void {
    visit = next;
    viewer.open(visit);
  }

  function show(state: URLSearchParams): void {
    const { tensor, own } = readState(state, { tensor: "", own: "" });
    open(visits.get(own) ?? sampleAt(tensor || FIRST_IN_SAMPLE));
  }

  const chooser = picker(
    async (picked) => {
      const files = await namedFiles(picked.files);
      const key = Date.now().toString(36);
      open({ source: files, title: titleOf(files) });
      visits.set(key, visit);
      page.step([["own", key]]);
    },
    button("Use the sample", () => {
      open(sampleAt(FIRST_IN_SAMPLE));
      page.step([["tensor", FIRST_IN_SAMPLE]]);
    }),
  );
  const root = h(
    "div",
    {},
    introWith(
      chooser,
      "What would a narrower format lose?",
      "Open a checkpoint, such as safetensors, GGUF, .pt or ONNX, or all of a model’s files with its config.json.",
    ),
    body,
  );
  return { root, show };
}
