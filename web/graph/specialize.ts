import { isObject, readEntries, readName, readObject, show } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { asDType, isDType, resolveDType, resolveSpelling } from "../dtype/dtype.js";
import type { DTypeLike } from "../dtype/types.js";
import { ABSENT } from "../tables.generated.js";
import { graphCore } from "../wasm/graph.js";
import { declaredTypeOf, defaultsOf, outputsOf } from "./op-def.js";
import { OP_FAMILIES } from "./ops.js";
import type { AttrValue, FullType, OpDef } from "./types.js";
import { addType, canonical } from "./write.js";

function definitionOf(name: string, { outputs, attr }: (typeof OP_FAMILIES)[number]): OpDef {
  const outputArg = outputs.map((output) => ({
    name: output.name,
    experimentalFullType: canonical(output.type),
  }));
  return { name, outputArg, ...(attr && { attr: JSON.parse(JSON.stringify(attr)) }) };
}

/** The TensorFlow ops that declare a full type, with just what {@link specializeType} needs of them. */
export function listOps(): OpDef[] {
  const named = OP_FAMILIES.flatMap((family) => family.names.map((name) => ({ name, family })));
  return named
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, family }) => definitionOf(name, family));
}

function findOp(name: string): OpDef {
  const family = OP_FAMILIES.find(({ names }) => names.includes(name));
  if (family) return definitionOf(name, family);
  const problem = `No TensorFlow op called ${show(name)} declares a full type.`;
  throw new TensorSpecError(
    "invalid-argument",
    problem,
    "listOps() gives those that do. For any other, pass its OpDef.",
  );
}

function addVariables({ typeId, args = [], s = "" }: FullType, names: Set<string>): void {
  if (typeId === "TFT_VAR") names.add(s);
  if (typeId === "TFT_FOR_EACH") names.add(args[2]?.s ?? "");
  for (const arg of args) addVariables(arg, names);
}

function idOf(dtype: unknown): number {
  if (dtype === "DT_INVALID") return ABSENT;
  if (typeof dtype !== "string" || !dtype.startsWith("DT_")) return resolveDType(dtype).id;
  return resolveSpelling(dtype.slice("DT_".length)).id;
}

/** The ids of the dtypes that an attribute holds; none if it holds anything else. */
function dtypesIn(value: unknown): number[] {
  if (typeof value === "string" || isDType(value)) return [idOf(value)];
  if (Array.isArray(value)) return Array.from(value, idOf);
  if (!isObject(value)) return [];
  const types = isObject(value.list)
    ? value.list.type
    : value.type === undefined
      ? []
      : [value.type];
  // Within an AttrValue, a number can only be TensorFlow's enum.
  const idOfEnum = (type: unknown) =>
    type === 0 ? ABSENT : idOf(typeof type === "number" ? asDType(type) : type);
  return Array.isArray(types) ? Array.from(types, idOfEnum) : [];
}

function readAttribute(value: unknown, name: string, opName: string): number[] {
  try {
    return dtypesIn(value);
  } catch (error) {
    if (!(error instanceof TensorSpecError)) throw error;
    const problem = error.help ? error.message.slice(0, -error.help.length - 1) : error.message;
    throw new TensorSpecError(
      error.code,
      `In the attribute ${show(name)} of ${opName}: ${problem}`,
      error.help,
    );
  }
}

/**
 * What an op's outputs hold, given a node's attributes: a PRODUCT with one entry for each output.
 * `op` is a definition, or the name of a TensorFlow op that declares a full type.
 *
 * @throws {@link TensorSpecError} `missing-attribute`, or `invalid-argument` for one of the wrong kind.
 * @example
 * ```ts
 * formatFullType(specializeType("TensorListReserve", { element_dtype: "float32" })); // "PRODUCT[ARRAY[TENSOR[FLOAT]]]"
 * ```
 */
export function specializeType(
  op: OpDef | string,
  attrs: Readonly<Record<string, AttrValue | DTypeLike | readonly DTypeLike[]>> = {},
): FullType {
  const definition = readObject(typeof op === "string" ? findOp(op) : op, "The op");
  const opName = readName(definition.name ?? "the op", "The op's name");
  const given = new Map(readEntries(attrs, "The attributes"));
  const defaults = defaultsOf(definition);
  const outputs = outputsOf(definition).map(declaredTypeOf);

  // Only the attributes that the types mention are read; the others may hold anything.
  const names = new Set<string>();
  const types =
    canonical({ args: outputs.map((type) => (typeof type === "string" ? canonical(type) : type)) })
      .args ?? [];
  for (const type of types) addVariables(type, names);
  const attributes = [...names].flatMap((name) => {
    const value = given.get(name) ?? defaults.get(name);
    return value === undefined ? [] : [{ name, ids: readAttribute(value, name, opName) }];
  });

  const message = graphCore.begin().addText(opName);
  for (const type of types) addType(message, type);
  for (const { name, ids } of attributes) {
    message.addText(name).add(ids.length);
    for (const id of ids) message.add(id);
  }
  return graphCore.query((core) => core.specialize(types.length, attributes.length), message);
}
