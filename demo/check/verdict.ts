import type { CheckResult } from "tensorspec/check";
import type { Child } from "../dom.js";
import { counted, grouped, listed } from "../figures.js";
import { callout, code, hint } from "../widgets.js";

const sum = (counts: readonly number[]): number => counts.reduce((a, b) => a + b, 0);

/** As in ["1 error", "2 warnings"]. */
export function faultCounts(results: readonly CheckResult[]): string[] {
  const all = results.flatMap(({ diagnostics }) => diagnostics);
  return ["error", "warning"].flatMap((kind) => {
    const { length } = all.filter(({ severity }) => severity === kind);
    return length > 0 ? counted(length, kind) : [];
  });
}

/** It is green only if every line that works on tensors was checked. */
export function verdict(results: readonly CheckResult[]): Child {
  const lines = sum(results.map(({ coverage }) => coverage.lines));
  const typed = sum(results.map(({ coverage }) => coverage.typed));
  const where = results.length > 1 ? ` in ${counted(results.length, "file")}` : "";
  const checked = `Checked ${grouped(typed)} of ${counted(lines, "tensor line")}${where}.`;
  const faults = faultCounts(results);
  if (faults.length > 0) return hint(`${listed(faults)}. `, lines > 0 && checked);
  if (results.length === 0)
    return callout("note", "Nothing was checked: the project leaves out all of its Python files.");
  if (!results.every(({ complete }) => complete))
    return callout("note", `${checked} No fault was found, but some code was not checked.`);
  if (lines > 0) return callout("ok", `Nothing is wrong. ${checked}`);
  return callout(
    "note",
    "There is no tensor to check yet. Make one, or declare one, as in ",
    code("x: float32[batch, 784]"),
    ".",
  );
}
