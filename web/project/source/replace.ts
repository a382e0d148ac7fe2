export interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The replacements must not overlap. */
export function replaced(text: string, replacements: readonly Replacement[]): string {
  let result = "";
  let done = 0;
  for (const each of replacements.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, each.start) + each.text;
    done = each.end;
  }
  return result + text.slice(done);
}
