// The option --weights.

import { resolve } from "node:path";
import { openTensors } from "tensorspec/files";
import type { WeightsFit } from "tensorspec/project";
import { about } from "../refusal.js";
import { type Line, styled } from "../terminal.js";
import { addressOf } from "./findings.js";

/** It is opened here too, so that a refusal names it. */
export async function weightsAt(path: string): Promise<string> {
  const absolute = resolve(path);
  await about(path, () => openTensors(absolute));
  return absolute;
}

export function verdictOn(path: string, { verdict, model, span, keys }: WeightsFit): Line {
  const which = `the ${model} of ${addressOf(span)}`;
  if (verdict === "differs") return styled("red", `${path} does not fit ${which}.`);
  if (verdict === "unknown") return styled("yellow", `Whether ${path} fits ${which} is not known.`);
  const place = keys.map((key) => `[${JSON.stringify(key)}]`).join("");
  return styled("green", `${path} fits ${which}${place && `, with its weights under ${place}`}.`);
}
