import standIns from "library/stand-ins.js";
import type { MainModule } from "wasm/check.js";
import { type Host, listOf, startChecker } from "./check.js";
import { explainTrap, unwrap } from "./core.js";

export type { Host, SettingsFormat } from "./check.js";

/** As in src/check/project.h. */
export interface Focus {
  keepsToEntries: boolean;
  watched?: string;
  fixed?: { file: string; line: number };
}

export interface WorkspaceOptions {
  root: string;
  sitePackages: readonly string[];
  args: readonly string[];
}

// WASM memory cannot shrink, so an instance that has grown past this is let go.
const LARGEST_KEPT_BYTES = 256 * 2 ** 20;

/**
 * One project at a time in the checker. It keeps parsed files and findings between calls, so it has
 * a WASM instance to itself. Our models of the libraries stay parsed from one project to the next.
 */
export class Workspace<Result> {
  private instance: MainModule | undefined;
  private host: Host | undefined;

  private get module(): MainModule {
    this.instance ??= startChecker(() => this.host, standIns);
    return this.instance;
  }

  /** Forgets the project before. After a throw, this is the only call that may follow. */
  open(host: Host, { root, sitePackages, args }: WorkspaceOptions): void {
    if (this.module.HEAPU8.length > LARGEST_KEPT_BYTES) this.instance = undefined;
    this.host = host;
    this.module.openProject(root, listOf(sitePackages), listOf(args));
  }

  focus({ keepsToEntries, watched = "", fixed }: Focus): void {
    this.module.setFocus(keepsToEntries, watched, fixed?.file ?? "", fixed?.line ?? 0);
  }

  /** Runs a script, with all that it imports, and verifies its fixes. */
  run(entry: string): void {
    this.query(() => this.module.runEntry(entry));
  }

  /** After all the entries: one to run again, so that the models that none calls are tried. */
  nextWithIdleModels(): string | null {
    return this.query(() => this.module.nextWithIdleModels());
  }

  /** Of the runs so far: the entries in order, and then the other files that they reached. */
  findings(): Result[] {
    return this.query(() => this.module.listFindings());
  }

  private query<T>(call: () => string): T {
    try {
      return unwrap(call());
    } catch (error) {
      this.instance = undefined;
      throw explainTrap(error);
    }
  }
}
