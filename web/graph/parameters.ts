// Reads a function's parameter list from its source. `length` won't do: it stops at the first default.

import { type TokenType, tokenizer, tokTypes } from "acorn";
import { TensorSpecError } from "../base/error.js";

/** How many arguments a function takes. */
export interface Signature {
  required: number;
  optional?: number;
  variadic?: boolean;
}

function unreadable(reason: string, cause?: unknown): TensorSpecError {
  const help = "Pass a signature instead, as in { required: 2, optional: 1 }.";
  return new TensorSpecError(
    "invalid-argument",
    `The function's parameters cannot be read, because ${reason}.`,
    help,
    { cause },
  );
}

function nestingChange(type: TokenType): number {
  const { parenL, bracketL, braceL, dollarBraceL, parenR, bracketR, braceR } = tokTypes;
  if ([parenL, bracketL, braceL, dollarBraceL].includes(type)) return 1;
  return [parenR, bracketR, braceR].includes(type) ? -1 : 0;
}

/** The tokens from here on that no bracket encloses, up to the bracket that closes this level. */
function* outerTokens(next: () => TokenType): Generator<TokenType> {
  for (let depth = 0, type = next(); type !== tokTypes.eof; type = next()) {
    const isOuter = depth === 0;
    depth += nestingChange(type);
    if (depth < 0) return;
    if (isOuter) yield type;
  }
}

function readList(tokens: Iterable<TokenType>): Required<Signature> {
  const parameters: TokenType[][] = [[]];
  for (const type of tokens) {
    if (type === tokTypes.comma) parameters.push([]);
    else parameters.at(-1)?.push(type);
  }
  const named = parameters.filter(([first]) => first && first !== tokTypes.ellipsis);
  // A default that comes before a required parameter can't be left out.
  const required = named.map((types) => types.includes(tokTypes.eq)).lastIndexOf(false) + 1;
  return {
    required,
    optional: named.length - required,
    variadic: parameters.at(-1)?.[0] === tokTypes.ellipsis,
  };
}

function readSource(source: string): Required<Signature> | undefined {
  const tokens = tokenizer(source, { ecmaVersion: "latest" });
  const next = () => tokens.getToken().type;
  let previous: TokenType | undefined;
  let isClass = false;
  for (const type of outerTokens(next)) {
    // A method may be called "class".
    isClass ||= previous === tokTypes._class && type !== tokTypes.parenL;
    if (isClass) return undefined;
    if (type === tokTypes.arrow) return { required: 1, optional: 0, variadic: false };
    if (type === tokTypes.parenL) return readList(outerTokens(next));
    previous = type;
  }
  return undefined;
}

export function signatureOf(fn: unknown): Required<Signature> {
  const source = Function.prototype.toString.call(fn);
  if (/\{\s*\[native code\]\s*\}\s*$/.test(source.slice(-80)))
    throw unreadable("it is bound or native");
  let signature: Required<Signature> | undefined;
  try {
    signature = readSource(source);
  } catch (cause) {
    throw unreadable("its source has syntax that is not known here", cause);
  }
  if (signature) return signature;
  throw unreadable("it is a class");
}
