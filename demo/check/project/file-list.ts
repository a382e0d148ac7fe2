import type { CheckResult } from "tensorspec/check";
import { type Child, fill, h } from "../../dom.js";
import { counted } from "../../figures.js";
import { button, hint, VERBATIM } from "../../widgets.js";
import { faultCounts } from "../verdict.js";
import type { Edits } from "./kept.js";
import { isCode, isText } from "./kinds.js";
import type { Project } from "./project.js";
import type { Report } from "./report.js";

const MOST_ROWS = 200;
const FEWEST_TO_FILTER = 20;

export interface Standing {
  readonly report: Report | undefined;
  readonly edits: Edits;
  readonly file: string | undefined;
}

function badge(result: CheckResult): Child {
  const { ok, complete, coverage } = result;
  const [faults] = faultCounts([result]);
  if (faults) return h("small", { class: ok ? "warning" : "error" }, faults);
  if (coverage.lines === 0) return !complete && h("small", {}, "not all checked");
  const share = `${coverage.typed}/${coverage.lines}`;
  const title = `Checked ${coverage.typed} of ${counted(coverage.lines, "tensor line")}`;
  return h("small", { class: complete && "ok", title }, complete && "✓ ", share);
}

/** Code first, then settings, and then data. Within each, the project's top comes first. */
function sorted(paths: readonly string[]): string[] {
  const keyOf = (path: string) =>
    `${isCode(path) ? 0 : isText(path) ? 1 : 2}${path.includes("/") ? 1 : 0}${path}`;
  return paths
    .map(keyOf)
    .sort()
    .map((key) => key.slice(2));
}

export class FileList {
  readonly parts: Child;
  private readonly paths: readonly string[];
  private readonly rows = h("ul", { tabindex: 0, "aria-label": "The project’s files" });
  private readonly rest = hint();
  private readonly filter = h("input", {
    ...VERBATIM,
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter the files",
    oninput: () => this.draw(),
  });
  private standing: Standing = { report: undefined, edits: new Map(), file: undefined };

  constructor(
    { name, paths }: Project,
    private readonly onChoose: (path: string) => void,
  ) {
    this.paths = sorted(paths);
    this.parts = paths.length > 1 && [
      h("h2", {}, name),
      paths.length >= FEWEST_TO_FILTER && this.filter,
      this.rows,
      this.rest,
    ];
  }

  show(standing: Standing): void {
    this.standing = standing;
    this.draw();
  }

  private draw(): void {
    const { report, edits, file } = this.standing;
    const results = new Map(report?.files.map((result) => [result.file, result]));
    const wanted = this.filter.value.trim().toLowerCase();
    const matches = wanted
      ? this.paths.filter((path) => path.toLowerCase().includes(wanted))
      : this.paths;
    // An edited file is never left off, since it has yet to be downloaded.
    const shown = matches.filter((path, i) => i < MOST_ROWS || path === file || edits.has(path));
    const row = (path: string) => {
      const result = results.get(path);
      const name = h(
        "span",
        {},
        path.split(/(?<=\/)/).map((part) => [part, h("wbr")]),
      );
      if (!result && !isText(path)) return h("li", { class: "data" }, name);
      const label = [
        name,
        edits.has(path) && h("small", {}, "edited"),
        result ? badge(result) : report && isCode(path) && h("small", {}, "left out"),
      ];
      const attributes = { "data-path": path, "aria-current": String(path === file) };
      return h(
        "li",
        {},
        button(label, () => this.onChoose(path), attributes),
      );
    };
    const focused = this.rows.querySelector<HTMLElement>(":focus")?.dataset.path;
    fill(this.rows, shown.map(row));
    for (const each of this.rows.querySelectorAll("button"))
      if (each.dataset.path === focused) each.focus({ preventScroll: true });
    const more = matches.length - shown.length;
    fill(
      this.rest,
      more > 0 && `And ${counted(more, "more file")}.`,
      !matches[0] && "No file has that name.",
    );
  }
}
