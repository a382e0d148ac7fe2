import { broadcastShapes, cast } from "tensorspec";
import { check } from "tensorspec/check";
import { readNpy, writeNpy } from "tensorspec/files";
import { decodeFullType, encodeFullType, formatFullType } from "tensorspec/graph";
import { checkProject } from "tensorspec/project";
import { decodeBlocks, encodeBlocks } from "tensorspec/quant";
import { summarize } from "tensorspec/testing";

const PROJECT = {
  "a.py": 'import yaml, numpy\nx = numpy.ones(yaml.safe_load(open("a.yaml"))["größe"])',
  "a.yaml": new Blob(["größe: 7"]),
};

/** One answer from each entry point. */
export async function answers() {
  const file = writeNpy({ data: cast([1.5], "float16"), shape: [1], dtype: "float16" });
  return [
    broadcastShapes([2, 1], [3]),
    (await readNpy(file, { as: "float32" })).data[0],
    formatFullType(decodeFullType(encodeFullType('VAR("é")'))),
    check("größe: int8[n]").values[0].name,
    decodeBlocks(encodeBlocks(new Float32Array(32).fill(-4), "q4_0"), "q4_0")[0],
    summarize([1, 5]).mean,
    (await checkProject(PROJECT, { entries: ["a.py"] })).files[0].values[0].shape,
  ];
}
