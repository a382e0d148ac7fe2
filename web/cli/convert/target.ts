import { parseDType } from "tensorspec";
import { about, Refusal } from "../refusal.js";
import { type Container, type Type, targetsFor } from "../shared/convert/plan.js";

export async function readTarget(text: string, container: Container): Promise<Type> {
  const choices = targetsFor(container);
  const listed = `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
  const word = text.toLowerCase();
  if (choices.includes(word as Type)) return word as Type;
  if (targetsFor("gguf").includes(word as Type))
    throw new Refusal(`Only GGUF holds ${word}, so end OUT in .gguf.`);
  if (/^[it]?q\d_/.test(word)) throw new Refusal(`--dtype takes ${listed}, not ${text}.`);
  const dtype = await about("--dtype", async () => parseDType(text));
  if (choices.includes(dtype)) return dtype;
  throw new Refusal(`--dtype takes ${listed}, not ${dtype}. A narrower type would need scales.`);
}
