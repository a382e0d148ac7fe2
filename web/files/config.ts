// The JSON files that lie beside a model's weights.

import type { Fields } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { parsePythonJson } from "../base/json.js";
import { invalidFile } from "./invalid.js";
import { MAX_HEADER_BYTES } from "./limits.js";
import type { Place } from "./source/place.js";

// Where listing is not allowed, servers answer 401 or 403 for a file that is not there.
const MISSING = [undefined, "ENOENT", 400, 401, 403, 404, 410];

function isMissing(error: unknown): boolean {
  if (!(error instanceof TensorSpecError) || error.code !== "unreadable-source") return false;
  const { cause } = error;
  return MISSING.some((sign) => sign === ((cause as Fields | undefined)?.code ?? cause));
}

/** Undefined if there is no such file. */
export async function readJsonAt(place: Place, name: string): Promise<Fields | undefined> {
  const source = await place
    .open(name)
    .catch((error) => (isMissing(error) ? undefined : Promise.reject(error)));
  if (!source) return undefined;
  const bytes = await source.read(0, Math.min(source.size, MAX_HEADER_BYTES));
  const fields = parsePythonJson(new TextDecoder().decode(bytes));
  // Some servers answer any address with a page of their own.
  if (fields || place.isRemote) return fields;
  throw invalidFile(`${name} is not a JSON object, so it can't say how the weights are stored.`);
}
