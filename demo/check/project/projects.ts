// The projects that this page has opened, and their places in its history.

import { type Child, fill } from "../../dom.js";
import { listed } from "../../figures.js";
import type { State } from "../../link.js";
import type { Picked } from "../../picker.js";
import { notLoaded } from "../../widgets.js";
import type { Bench, Subject } from "../bench.js";
import type { Edit } from "../editor.js";
import { absence } from "./absent.js";
import { isDownloaded } from "./download.js";
import { type Edits, keepProject, keptProjects } from "./kept.js";
import { isCode, isLog } from "./kinds.js";
import { NotLoaded, Project } from "./project.js";
import { Session } from "./session.js";

/** A project, as one entry of the history has it. */
interface Revision {
  readonly project: Project;
  edits: Edits;
  file?: string | undefined;
}

/** A project's key for a link, or the text of a file that came alone. */
export type Opened = { key: string; notice?: string } | { text: string; isLog: boolean };

const NO_CODE = "There is no Python file or notebook in that.";

/** A key is a project's id, and then the number of a revision. The id alone means the latest. */
const idOf = (key: string): string => key.replace(/-.*/, "");

export class Projects implements Subject {
  private readonly revisions = new Map<string, Revision>();
  private key = "";
  private session: Session | undefined;

  constructor(private readonly bench: Bench) {
    // A program is in its link, but a project's edits go with the tab.
    addEventListener("beforeunload", (event) => {
      if (![...keptProjects().values()].every(({ edits }) => isDownloaded(edits)))
        event.preventDefault();
    });
  }

  get state(): State {
    return [["own", this.key]];
  }

  /** Undefined if it can't be opened, which the visitor is told, or is no longer wanted. */
  async take(picked: Picked, isWanted: () => boolean): Promise<Opened | undefined> {
    const project = new Project(picked);
    this.bench.notify(`Opening ${project.name}…`);
    const opened = await this.read(project).catch((error: Error) => error);
    if (opened instanceof Error || "text" in opened || !isWanted()) project.stop();
    if (!isWanted()) return undefined;
    if (!(opened instanceof Error)) return opened;
    this.bench.notify(opened.message);
    if (opened instanceof NotLoaded) this.bench.panel.say(notLoaded());
    return undefined;
  }

  open(given: string): void {
    const { bench, revisions } = this;
    this.leaveRevision();
    this.key = [...revisions.keys()].findLast((key) => idOf(key) === given) ?? given;
    const revision = revisions.get(this.key);
    if (this.session?.project !== revision?.project) this.endSession();
    bench.menu.showProject(idOf(given));
    if (revision) {
      this.session ??= new Session(revision.project, bench);
      this.session.restore(revision.edits, revision.file);
    } else {
      bench.editor.element.hidden = true;
      bench.panel.say(null);
      fill(bench.bar, absence(keptProjects().get(idOf(given))));
    }
  }

  edited(source: string, edit: Edit): void {
    const { session } = this;
    if (!session) return;
    this.leaveRevision();
    session.edited(source, edit === "typing");
    const { project, edits, file } = session;
    this.key = this.keep({ project, edits, file }, edit === "typing" ? this.key : undefined);
    this.bench.menu.showProject(project.id);
  }

  framesIn(error: string): Child {
    return this.session?.framesIn(error);
  }

  close(): void {
    this.leaveRevision();
    this.endSession();
    this.key = "";
  }

  private endSession(): void {
    this.session?.close();
    this.session = undefined;
    this.bench.editor.element.hidden = false;
    fill(this.bench.files);
    fill(this.bench.bar);
  }

  private leaveRevision(): void {
    const revision = this.revisions.get(this.key);
    if (revision && revision.project === this.session?.project) revision.file = this.session.file;
  }

  private keep(revision: Revision, key = `${revision.project.id}-${this.revisions.size}`): string {
    const { project, edits } = revision;
    // The last in the map is the latest.
    this.revisions.delete(key);
    this.revisions.set(key, revision);
    keepProject(project.id, { name: project.name, edits });
    return key;
  }

  private async read(project: Project): Promise<Opened> {
    await project.ask(async () => {});
    const [only = "", ...others] = project.paths;
    if (others.length === 0 && (/\.(pyw?|md)$/i.test(only) || isLog(only)))
      return { text: await project.ask(({ read }) => read(only)), isLog: isLog(only) };
    if (!project.paths.some(isCode)) throw new Error(NO_CODE);
    const { edits, notice } = await this.editsToPutBack(project);
    return { key: this.keep({ project, edits }), notice };
  }

  /** If the project is chosen in place of one that a reload took, it gets the edits that still fit. */
  private async editsToPutBack(project: Project): Promise<{ edits: Edits; notice?: string }> {
    const id = idOf(this.key);
    const kept = this.session ? undefined : keptProjects().get(id);
    const edits = new Map(kept?.edits);
    const changed: string[] = [];
    for (const [path, { before }] of edits) {
      if ((await project.ask(({ read }) => read(path)).catch(() => undefined)) === before) continue;
      edits.delete(path);
      changed.push(path);
    }
    if (changed.length > 0) {
      const notice = `Your edits to ${listed(changed)} do not fit these files. Go Back to download them.`;
      return { edits, notice };
    }
    if (!kept || edits.size === 0) return { edits };
    keepProject(id, { name: kept.name, edits: new Map() });
    return { edits, notice: `Your edits to ${listed([...edits.keys()])} are back.` };
  }
}
