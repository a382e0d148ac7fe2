// The findings of `diff`, in words.

import { formatShape } from "tensorspec";
import type { Comparison } from "tensorspec/testing";
import { type Listed, nameOf, typeOf } from "../shared/listed.js";
import { brief, counted, grouped } from "../shared/words.js";
import { columns } from "../tables.js";
import { type Line, type Piece, styled } from "../terminal.js";
import type { Prefixes } from "./pairs.js";
import type { Finding } from "./verdict.js";

type Likeness = Pick<Comparison, "relativeError" | "cosine">;

/** Similar tensors differ only in the cosine's later figures. */
function describeLikeness({ relativeError, cosine }: Likeness): string {
  return `relative error ${brief(relativeError)}, cosine ${cosine === null ? "-" : cosine.toFixed(6)}`;
}

function describeAgreement(findings: readonly Finding[]): string {
  const all = counted(findings.length, "tensor");
  const inexact = findings.filter(({ identical }) => !identical).length;
  if (inexact === 0) return `Identical values in ${all}.`;
  const exact = findings.length - inexact;
  const rest = exact > 0 ? `, and identical in ${grouped(exact)} of them` : "";
  return `Values within tolerance in ${all}${rest}.`;
}

function summarize(findings: readonly Finding[]): string {
  const compared = findings.filter(({ verdict }) => verdict !== "unreadable");
  const differing = compared.filter(({ verdict }) => verdict !== "close").length;
  const unread = findings.length - compared.length;
  const found =
    differing > 0
      ? `Differences in ${grouped(differing)} of ${counted(compared.length, "tensor")}.`
      : describeAgreement(compared);
  if (unread === 0) return found;
  return `${counted(unread, "tensor")} could not be compared.${compared.length > 0 ? ` ${found}` : ""}`;
}

function describeValues({ a, b }: Finding, comparison: Comparison): string {
  const { mismatches, count, worstAbsolute } = comparison;
  if (!worstAbsolute) return "identical";
  if (mismatches === 0) return `close; ${describeLikeness(comparison)}`;
  const { error, index, actual, expected } = worstAbsolute;
  const part = [a, b].some((tensor) => tensor?.dtype?.startsWith("complex"))
    ? ", in the real or the imaginary part"
    : "";
  return `${grouped(mismatches)} of ${counted(count, "value")} ${mismatches === 1 ? "differs" : "differ"}, by up to ${brief(error)} at [${index.join(", ")}]: ${actual} against ${expected}${part}; ${describeLikeness(comparison)}`;
}

function describe(finding: Finding, paths: readonly string[]): Piece[] {
  const { verdict, a, b, comparison } = finding;
  const tensor = (a ?? b) as Listed;
  const row = (words: string) => [
    styled(verdict === "close" ? "green" : "red", nameOf(tensor)),
    words,
  ];
  if (!a || !b) return row(`only in ${paths[a ? 0 : 1]}, as ${typeOf(tensor)}`);
  if (verdict === "unreadable") return row("could not be compared");
  if (comparison) return row(describeValues(finding, comparison));
  return row(`the shape is ${formatShape(a.shape)} against ${formatShape(b.shape)}`);
}

function describePrefixes(prefixes: Prefixes, paths: readonly string[]): Line[] {
  const sides = [prefixes.a, prefixes.b].flatMap((prefix, i) =>
    prefix ? [{ prefix, path: paths[i] }] : [],
  );
  const where = sides.map(({ prefix, path }) => `"${prefix}" in ${path}`).join(" and ");
  const options = sides.map(({ prefix }) => `--rename "^${prefix}="`).join(" ");
  return [
    styled("bold", `The names differ by a prefix: ${where}. Tensors are paired without it.`),
    `To accept that, add ${options}.`,
  ];
}

export function describeFindings(
  findings: readonly Finding[],
  paths: readonly string[],
  {
    prefixes,
    total,
    listsAll,
  }: { prefixes: Prefixes | undefined; total: Likeness; listsAll: boolean },
): Line[] {
  const differences = findings.filter(({ verdict }) => verdict !== "close");
  return [
    ...columns((listsAll ? findings : differences).map((finding) => describe(finding, paths))),
    ...(total.relativeError !== 0
      ? [`Over all the weights compared: ${describeLikeness(total)}.`]
      : []),
    styled(differences.length > 0 || prefixes ? "bold" : "green", summarize(findings)),
    ...(prefixes ? describePrefixes(prefixes, paths) : []),
  ];
}
