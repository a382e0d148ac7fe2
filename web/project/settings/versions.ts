// Bounds on versions, as pip, conda and Poetry write them.

const CLAUSE = /(===?|~=|<=?|>=?|!=|[=~^])?v?(\d+(?:\.\d+)*)(\.?\*)?[\w.+]*(?:=\S*)?/g;

const partsOf = (version: string): number[] => version.split(".").map(Number);

function compare(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < Math.max(a.length, b.length); i++)
    if ((a[i] ?? 0) !== (b[i] ?? 0)) return (a[i] ?? 0) - (b[i] ?? 0);
  return 0;
}

/** How many of its parts a clause holds fixed, if it leaves the rest free. */
function fixedParts(operator: string, parts: number[], hasStar: boolean): number | undefined {
  if (operator === "~=") return parts.length - 1;
  if (operator === "~") return Math.min(parts.length, 2);
  if (operator === "^") return parts.findIndex((part) => part > 0) + 1 || parts.length;
  return hasStar || operator === "=" ? parts.length : undefined;
}

function isClauseBelow(
  [, operator = "==", version = "", star]: string[],
  limit: number[],
): boolean {
  const parts = partsOf(version);
  if (/^[>!]/.test(operator)) return false;
  if (operator === "<") return compare(parts, limit) <= 0;
  const fixed = fixedParts(operator, parts, star !== undefined);
  return fixed === undefined
    ? compare(parts, limit) < 0
    : compare(parts.slice(0, fixed), limit.slice(0, fixed)) < 0;
}

/** Whether a constraint such as ">=1.19,<1.24" allows only versions below `version`. */
export function allowsOnlyBelow(constraint: string, version: string): boolean {
  return constraint
    .replace(/([=<>~^])\s+/g, "$1")
    .split(/\|+/)
    .every((choice) =>
      [...choice.matchAll(CLAUSE)].some((clause) => isClauseBelow(clause, partsOf(version))),
    );
}

/** "1.8.0" for "==1.8" or "==1.8.0+cu111". Conda's "=1.8" is a range, and "=1.8.0=build" is not. */
export function onlyVersionOf(constraint: string): string | undefined {
  const [, operator, version = "", patch] =
    /^(=*)\s*(\d+\.\d+)(\.\d+)?(?:\+[\w.]+)?(?:=\S*)?[\s)]*$/.exec(constraint) ?? [];
  return patch || operator === "==" ? version + (patch ?? ".0") : undefined;
}
