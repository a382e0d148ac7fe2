import { openProject } from "./open.js";
import { runProject } from "./run.js";
import type { ProjectOptions, ProjectResult, ProjectSource } from "./types.js";

/**
 * Checks a project's scripts and notebooks, following their imports and reading their settings.
 * Nothing is run or written, and only the root, `sitePackages`, `weights` and the models in the Hugging
 * Face cache are read.
 *
 * @throws {@link TensorSpecError} for a bad argument, a missing entry or a bad `[tool.tensorspec]`.
 * A file that can't be read has a diagnostic instead, so that it hides no other. With `weights`, it
 * also throws if they can't be read, or if there is no model to compare them with.
 * @example
 * ```ts
 * const { files } = await checkProject(
 *   {
 *     "sizes.py": "WIDTH = 16",
 *     "main.py": "import torch, sizes\nx = torch.ones(2, sizes.WIDTH)",
 *   },
 *   { entries: ["main.py"] },
 * );
 * files[0].values[0].shape; // [2, 16]
 * ```
 */
export async function checkProject(
  source: ProjectSource,
  options?: ProjectOptions,
): Promise<ProjectResult> {
  return runProject(await openProject(source, options));
}
