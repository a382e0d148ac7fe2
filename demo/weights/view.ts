import { type Child, fill, h } from "../dom.js";
import { grouped } from "../figures.js";
import { BROKEN_LINK, readState } from "../link.js";
import type { Page, View } from "../page.js";
import { namedFiles, type Picked, picker } from "../picker.js";
import { button, field, introWith, notLoaded, select } from "../widgets.js";
import { describeFailure } from "./failures.js";
import { SaveSection } from "./save/section.js";
import type { Source } from "./source.js";
import { Viewer, type Visit } from "./viewer.js";

const FIRST_IN_SAMPLE = "attention.weight";
const FILES_GONE =
  "A link or a reload can’t bring your files back, so this is the sample. Choose them again.";

interface Folder {
  readonly name: string | undefined;
  readonly files: File[];
  readonly checkpoints: string[];
}

interface PageVisit extends Visit<Source> {
  readonly folder?: Folder;
}

const sampleAt = (tensor: string): PageVisit => ({ source: {}, title: "The sample", tensor });

export function create(page: Page): View {
  // A link can't carry the visitor's files, so it has only a key to these.
  const visits = new Map<string, PageVisit>();
  let visit = sampleAt(FIRST_IN_SAMPLE);

  const [choice, saving] = [h("div", { class: "choice" }), new SaveSection(visit)];
  const worker = new Worker(new URL("weights-worker.js", document.baseURI), { type: "module" });
  const viewer = new Viewer<Source>(
    {
      post: (message) => worker.postMessage(message),
      listen: (receive) => worker.addEventListener("message", ({ data }) => receive(data)),
    },
    {
      onOpened({ tensors }) {
        // By now, the visitor may have said what an npy's dtype is.
        if (visit.dtype) saving.turnTo(visit);
        if (visit.folder || tensors.some(({ name }) => name === visit.tensor)) return;
        page.notify(BROKEN_LINK);
        visit.tensor = FIRST_IN_SAMPLE;
      },
      onChoose: (tensor) => !visit.folder && page.save([["tensor", tensor]]),
    },
  );
  const body = h("div", {}, choice, saving.element, viewer.element);
  worker.onerror = () => fill(body, notLoaded());

  function open(next: PageVisit): void {
    // The menu stays as it is, since the arrow keys pass through choices on the way to one.
    if (next.folder !== visit.folder) fill(choice, next.folder && menuFor(next.folder));
    visit = next;
    const menu = choice.querySelector("select");
    if (menu)
      menu.selectedIndex = visit.folder?.checkpoints.indexOf(visit.source.checkpoint ?? "") ?? 0;
    viewer.open(visit);
    saving.turnTo(visit);
  }

  function menuFor(folder: Folder): Child {
    const { checkpoints } = folder;
    if (checkpoints.length < 2) return undefined;
    const menu = select(checkpoints, () => openIn(folder, checkpoints[menu.selectedIndex]));
    return field(`Checkpoint (${grouped(checkpoints.length)} found)`, menu);
  }

  function openIn(folder: Folder, checkpoint: string | undefined): void {
    const title = [folder.name, checkpoint].filter(Boolean).join("/");
    const key = `${Date.now().toString(36)}${visits.size}`;
    open({ source: { files: folder.files, checkpoint }, title, folder });
    visits.set(key, visit);
    page.step([["own", key]]);
  }

  async function take(picked: Picked): Promise<void> {
    const files = await namedFiles(picked.files);
    const loaded = await import("./checkpoints.js").catch(() => undefined);
    if (!loaded) return fill(body, notLoaded());
    const checkpoints = await loaded.listCheckpoints(files);
    openIn({ name: picked.folder, files, checkpoints }, checkpoints[0]);
  }

  function show(state: URLSearchParams): void {
    const { tensor, own } = readState(state, { tensor: "", own: "" });
    if (own && !visits.has(own)) page.notify(FILES_GONE);
    open(visits.get(own) ?? sampleAt(tensor || FIRST_IN_SAMPLE));
  }

  const chooser = picker(
    (picked) => take(picked).catch((error) => page.notify(describeFailure(error))),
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
      "Open a model’s folder, or a file: safetensors, GGUF, PyTorch, ONNX, Keras, TensorFlow.js or NumPy.",
    ),
    body,
  );
  return { root, show };
}
