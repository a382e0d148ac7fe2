// Finds the installed packages and the downloaded models of a project on disk, without running
// Python.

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

/** A shell keeps a variable after its folder is removed. */
function folderIfThere(path: string | undefined): DiskFolder | undefined {
  try {
    return path ? new DiskFolder(path) : undefined;
  } catch {
    return undefined;
  }
}

function activePackages(variable: string): string | undefined {
  const prefix = folderIfThere(builtIn("process").env[variable]);
  return prefix && packagesIn(prefix, "");
}

export function defaultSitePackages(project: DiskFolder): DiskFolder[] {
  const path =
    activePackages("VIRTUAL_ENV") ??
    activePackages("CONDA_PREFIX") ??
    OWN_ENVIRONMENTS.map((name) => packagesIn(project, name)).find(Boolean);
  return path ? [new DiskFolder(path)] : [];
}

/** Where Hugging Face's libraries keep what they download. */
export function huggingFaceCache(): DiskFolder | undefined {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = builtIn("process").env;
  const home = HF_HOME || `${XDG_CACHE_HOME || "~/.cache"}/huggingface`;
  const path = HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || `${home}/hub`;
  return folderIfThere(path.replace(/^~(?=[/\\])/, () => builtIn("os").homedir()));
}
