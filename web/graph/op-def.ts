import { type Fields, readArray, readObject } from "../base/arguments.js";

// Proto3 JSON allows a field's name in either style.

export function outputsOf(op: Fields): Fields[] {
  return Array.from(readArray(op.outputArg ?? op.output_arg ?? [], "outputArg"), (arg) =>
    readObject(arg, "An output"),
  );
}

export function declaredTypeOf(output: Fields): unknown {
  return output.experimentalFullType ?? output.experimental_full_type ?? {};
}

export function defaultsOf(op: Fields): Map<unknown, unknown> {
  const attributes = Array.from(readArray(op.attr ?? [], "attr"), (attr) =>
    readObject(attr, "An attribute's definition"),
  );
  return new Map(attributes.map((attr) => [attr.name, attr.defaultValue ?? attr.default_value]));
}
