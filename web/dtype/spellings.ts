// Names that are not TensorFlow's own. parseDType reads far more of them, but it needs WASM.

import { closestMatch } from "leven";
import { show } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { OTHER_SPELLINGS } from "../tables.generated.js";

const LONGEST_SPELLING = 80;

const loosened = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, "");

/** What "fp16", "torch.long" or "tensor(float)" means. `names` maps the exact names to their own. */
export function meaningOf(
  text: string,
  names: ReadonlyMap<string, { name: string }>,
): string | undefined {
  if (text.length > LONGEST_SPELLING) return undefined;
  const key = loosened(text.replace(/^tensor\((.*)\)$/, "$1").replace(/^(\w+\.)+/, ""));
  const own = [...names].find(([name]) => loosened(name) === key);
  return own?.[1].name ?? OTHER_SPELLINGS.find(([spelling]) => spelling === key)?.[1];
}

function adviceFor(text: string, names: ReadonlyMap<string, { name: string }>): string {
  const meaning = meaningOf(text, names);
  if (meaning) return `Did you mean "${meaning}"? parseDType reads other ecosystems' spellings.`;
  const maxDistance = Math.floor((text.length + 1) / 3);
  const nearest =
    text.length <= LONGEST_SPELLING &&
    closestMatch(text.toLowerCase(), [...names.keys()], { maxDistance });
  return nearest
    ? `Did you mean "${names.get(nearest)?.name}"?`
    : "listDTypes() gives every dtype, and parseDType reads other ecosystems' spellings.";
}

export function unknownName(
  text: string,
  names: ReadonlyMap<string, { name: string }>,
): TensorSpecError {
  return new TensorSpecError(
    "unknown-dtype",
    `Unknown dtype ${show(text)}.`,
    adviceFor(text, names),
  );
}
