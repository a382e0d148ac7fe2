import standIns from "library/stand-ins.js";
import type { MainModule } from "wasm/check.js";
import { type Host, listOf, startChecker } from "./check.js";
import { explainTrap, unwrap } from "./core.js";

export type { Host, SettingsFormat } from "./check.js";

export interface WorkspaceOptions {
  root: string;
  sitePackages: readonly string[];
  args: readonly string[];
}

/**
 * One project in the checker. It keeps parsed files and findings between calls, so it has a WASM
 * instance to itself. After a trap, it is of no more use.
 */
export class Workspace<Result> {
  private readonly module: MainModule;

  constructor(host: Host, { root, sitePackages, args }: WorkspaceOptions) {
    this.module = startChecker(host, standIns);
    this.module.openProject(root, listOf(sitePackages), listOf(args));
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
      throw explainTrap(error);
    }
  }
}
