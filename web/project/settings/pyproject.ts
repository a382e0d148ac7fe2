// Our own settings: [tool.tensorspec] in pyproject.toml.

import { parse } from "smol-toml";
import { isRecord, show } from "../../base/arguments.js";
import { TensorSpecError } from "../../base/error.js";

const KEYS = ["entries", "args", "exclude"] as const;

export type OwnSettings = { readonly [Key in (typeof KEYS)[number]]?: readonly string[] };

const refusal = (problem: string, help?: string) =>
  new TensorSpecError("invalid-file", `pyproject.toml: ${problem}`, help);

export function readOwnSettings(toml: string): OwnSettings {
  // A fault in another tool's settings is that tool's to report.
  if (!toml.includes("tensorspec")) return {};
  let tool: unknown;
  try {
    ({ tool } = parse(toml));
  } catch (error) {
    const { message, line } = error as Error & { line: number };
    throw refusal(`${message.split("\n")[0]}, on line ${line}.`);
  }
  const table = (isRecord(tool) && tool.tensorspec) || {};
  if (!isRecord(table)) throw refusal("tool.tensorspec must be a table.");
  const { version = 1, ...lists } = table;
  if (version !== 1)
    throw refusal(`[tool.tensorspec] has version ${show(version)}, but this release reads only 1.`);
  for (const [key, value] of Object.entries(lists)) {
    if (!KEYS.some((known) => known === key))
      throw refusal(
        `[tool.tensorspec] has no key ${show(key)}.`,
        `Its keys are: ${KEYS.join(", ")}, version.`,
      );
    if (!Array.isArray(value) || value.some((item) => typeof item !== "string"))
      throw refusal(`${key} in [tool.tensorspec] must be a list of strings.`);
  }
  return lists;
}
