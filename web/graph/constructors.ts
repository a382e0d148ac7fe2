import { readName, readObject } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";
import { graphCore } from "../wasm/graph.js";
import { declaredTypeOf, outputsOf } from "./op-def.js";
import type { FullType, OpDef } from "./types.js";
import { messageOf, typeIdNumber } from "./write.js";

/** Gives a copy of the op with its first output typed. `noOp` and `noOutputs` give it unchanged. */
export type TypeConstructor = (op: OpDef) => OpDef;

function copyOfOp(op: unknown): Record<string, unknown> {
  const fields = readObject(op, "The op");
  try {
    return JSON.parse(JSON.stringify({ ...fields }));
  } catch (cause) {
    throw new TensorSpecError(
      "invalid-argument",
      "The op must be proto3 JSON, with no cycles or bigints.",
      undefined,
      { cause },
    );
  }
}

function typeConstructor(kind: string, typeId: unknown, element: FullType = {}): TypeConstructor {
  const id = typeIdNumber(typeId);
  return (op) => {
    const copy = copyOfOp(op);
    const [output] = outputsOf(copy);
    if (!output)
      throw new TensorSpecError(
        "invalid-argument",
        `${kind} types an op's first output, and this op has none.`,
      );
    const message = messageOf(declaredTypeOf(output), element);
    const field =
      "experimental_full_type" in output ? "experimental_full_type" : "experimentalFullType";
    Object.assign(output, {
      [field]: graphCore.query((core) => core.construct(kind, id), message),
    });
    return copy;
  };
}

function variable(name: unknown): FullType {
  return { typeId: "TFT_VAR", s: readName(name, "The variable's name") };
}

/** For an op with no type to declare. */
export function noOp(): TypeConstructor {
  return copyOfOp;
}

/** For an op with no outputs. */
export function noOutputs(): TypeConstructor {
  return copyOfOp;
}

/** `typeId`, with no arguments. */
export function nullary(typeId: string): TypeConstructor {
  return typeConstructor("nullary", typeId);
}

/**
 * `typeId[VAR(varName)]`.
 *
 * @example
 * ```ts
 * const op = unary("TFT_RAGGED", "T")({ name: "MakeRagged", outputArg: [{ name: "out" }] });
 * formatFullType(specializeType(op, { T: "int32" })); // "PRODUCT[RAGGED[INT32]]"
 * ```
 */
export function unary(typeId: string, varName: string): TypeConstructor {
  return typeConstructor("unary", typeId, variable(varName));
}

/** `typeId[ANY]`. */
export function unaryGeneric(typeId: string): TypeConstructor {
  return typeConstructor("unaryGeneric", typeId);
}

/** `typeId[TENSOR[element]]`, where the element is a type or a variable. */
export function unaryTensorContainer(
  typeId: string,
  element: { typeId: string } | { varName: string },
): TypeConstructor {
  const given = readObject(element, "The element");
  if (given.varName === undefined) typeIdNumber(given.typeId);
  const type =
    given.varName === undefined ? { typeId: given.typeId as string } : variable(given.varName);
  return typeConstructor("unaryTensorContainer", typeId, type);
}

/** `typeId[FOR_EACH[PRODUCT, TENSOR[VAR(varName)], VAR(varName)]]`. */
export function variadicTensorContainer(typeId: string, varName: string): TypeConstructor {
  return typeConstructor("variadicTensorContainer", typeId, variable(varName));
}
