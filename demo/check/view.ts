import { h } from "../dom.js";
import { BrokenLink, readState, type State } from "../link.js";
import type { Page, View } from "../page.js";
import { partsOf, shortened } from "../pasted.js";
import { type Picked, picker } from "../picker.js";
import { button, field, hint, intro, notLoaded } from "../widgets.js";
import type { Bench, Subject } from "./bench.js";
import { type Edit, Editor } from "./editor.js";
import { PYTORCH_EXAMPLE, TENSORFLOW_EXAMPLE } from "./examples.js";
import { Menu } from "./menu.js";
import { Panel } from "./panel.js";
import { Program } from "./program.js";
import type { Projects } from "./project/projects.js";
import { isExplained, Traceback } from "./traceback.js";

const PROSE = /[a-z]{2} [a-z]{2}/i;

export function create(page: Page): View {
  const bench: Bench = {
    editor: new Editor({ onEdit: edited, onPaste: absorb }),
    panel: new Panel(),
    menu: new Menu(go),
    files: h("section", { class: "project-files", "aria-label": "Files" }),
    bar: h("div", { class: "file-bar" }),
    notify: page.notify,
  };
  const traceback = new Traceback(() => {
    traceback.show(undefined);
    page.step(state());
    bench.editor.focus();
  });
  const program = new Program(bench);
  let subject: Subject = program;
  let projects: Projects | undefined;
  /** Rises with each thing that is opened, so that a slow one can't replace a later one. */
  let turn = 0;

  const state = (): State =>
    traceback.text === undefined
      ? subject.state
      : [...subject.state, ["error", shortened(traceback.text)]];

  function edited(source: string, edit: Edit): void {
    subject.edited(source, edit);
    page[edit === "step" ? "step" : "save"](state());
  }

  function turnTo(next: Subject): void {
    if (subject !== next) subject.close();
    subject = next;
  }

  async function loadProjects(): Promise<Projects | undefined> {
    const loaded = await import("./project/projects.js").catch(() => undefined);
    if (loaded) projects ??= new loaded.Projects(bench);
    else bench.panel.say(notLoaded());
    return projects;
  }

  async function showProject(key: string, error: string | undefined): Promise<void> {
    const own = turn;
    const loaded = projects ?? (await loadProjects());
    if (!loaded || own !== turn) return;
    turnTo(loaded);
    loaded.open(key);
    traceback.show(error, error && loaded.framesIn(error));
    // The menu asks for the latest revision, but Back must return to this one.
    if (!loaded.state.flat().includes(key)) page.save(state());
  }

  function show(given: URLSearchParams): void {
    const { code, example, own, error } = readState(given, {
      code: given.has("example") ? PYTORCH_EXAMPLE : TENSORFLOW_EXAMPLE,
      example: "pytorch",
      own: "",
      error: "",
    });
    if (example !== "pytorch") throw new BrokenLink();
    turn++;
    if (own) return void showProject(own, error || undefined);
    turnTo(program);
    program.open(code);
    traceback.show(error || undefined);
  }

  function go(next: State): void {
    page.step(next);
    show(new URLSearchParams(next));
  }

  /** `code` is what else was pasted, which goes into the editor. */
  function explain(error: string, code?: string): void {
    const insertAnyway = () => {
      traceback.show(undefined);
      bench.editor.insert(error);
    };
    traceback.show(
      error,
      subject.framesIn?.(error),
      code === undefined &&
        hint(
          "Your code is as it was. ",
          button("Paste this into it", insertAnyway, { class: "link" }),
        ),
    );
    if (code === undefined) page.step(state());
    else bench.editor.insert(code);
    traceback.element.scrollIntoView({ block: "nearest" });
  }

  /** Takes pasted text that may have an error in it, and says whether it did. */
  function absorb(text: string): boolean {
    const { program: code, error } = partsOf(text);
    if (error !== undefined) explain(error, code);
    else if (code !== undefined || !PROSE.test(text)) return false;
    // Only the explainer can tell a bare message from the words of a comment.
    else isExplained(text).then((is) => (is ? explain(text) : bench.editor.insert(text)));
    return true;
  }

  async function take(picked: Picked): Promise<void> {
    const own = ++turn;
    const opened = await (await loadProjects())?.take(picked, () => own === turn);
    if (!opened) return;
    if ("key" in opened) {
      go([["own", opened.key]]);
      if (opened.notice) page.notify(opened.notice);
    } else if (opened.isLog && !partsOf(opened.text).program) {
      explain(opened.text);
    } else go([["code", opened.text]]);
  }

  const root = h(
    "div",
    {},
    intro(
      "What shape is each value?",
      "Paste a PyTorch, Keras, TensorFlow or NumPy program or its traceback, or open a project’s folder or zip. Nothing is run.",
    ),
    h("div", { class: "row sources" }, field("Example", bench.menu.element), picker(take)),
    h(
      "div",
      { class: "check" },
      bench.files,
      h("div", { class: "desk" }, bench.bar, bench.editor.element),
      h(
        "section",
        { class: "findings", "aria-label": "Findings" },
        traceback.element,
        bench.panel.element,
      ),
    ),
  );
  return { root, show };
}
