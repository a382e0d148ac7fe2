// Finds the installed packages of a project on disk, without running Python.

import { builtIn } from "../../base/node.js";
import { DiskFolder } from "./disk.js";
import { within } from "./folder.js";

const OWN_ENVIRONMENTS = [".venv", "venv"];

function packagesIn(folder: DiskFolder, environment: string): string | undefined {
  const versions = [...(folder.list(within(environment, "lib"))?.keys() ?? [])];
  return [...versions.map((version) => `lib/${version}/site-packages`), "Lib/site-packages"]
    .map((name) => folder.find(within(environment, name)))
    .find((found) => found?.stats.isDirectory())?.path;
}

function activePackages(variable: string): string | undefined {
  const prefix = builtIn("process").env[variable];
  try {
    return prefix ? packagesIn(new DiskFolder(prefix), "") : undefined;
  } catch {
    // A shell keeps the variable after its environment is removed.
    return undefined;
  }
}

export function defaultSitePackages(project: DiskFolder): DiskFolder[] {
  const path =
    activePackages("VIRTUAL_ENV") ??
    activePackages("CONDA_PREFIX") ??
    OWN_ENVIRONMENTS.map((name) => packagesIn(project, name)).find(Boolean);
  return path ? [new DiskFolder(path)] : [];
}
