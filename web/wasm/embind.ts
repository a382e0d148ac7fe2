// The JavaScript half of embind, for free functions of numbers and strings. Emscripten writes a
// general one for each module, at 5 kB gzipped; this one serves them all.

import { decodeUtf8Leniently, encodeUtf8 } from "../base/utf8.js";

type WasmFunction = (...words: number[]) => number;

interface Runtime {
  memory: WebAssembly.Memory;
  __indirect_function_table: { get(pointer: number): WasmFunction };
  __wasm_call_ctors(): void;
  malloc(size: number): number;
  free(address: number): void;
}

/** A function that the C++ declares with `emscripten::function`. Types are known by an address. */
interface Binding {
  name: string;
  /** The result's, and then each parameter's. */
  types: number[];
  invoker: number;
  target: number;
}

/** Functions for the C++ to call, whose arguments are C strings. */
export type Callbacks = Record<string, (...texts: string[]) => void>;

const PAGE_BYTES = 65536;
const ignore = () => {};

/**
 * Starts a module, and gives its bound functions with `HEAPU8`, a view of its memory.
 * A number crosses as WASM passes it, so a bool comes back as 0 or 1.
 */
export function instantiate<Exports>(binary: Uint8Array, callbacks: Callbacks = {}): Exports {
  const bindings: Binding[] = [];
  let stringType: number;

  const wordsAt = (address: number, count: number) =>
    new Uint32Array(runtime.memory.buffer, address, count);
  const textAt = (start: number, end = module.HEAPU8.indexOf(0, start)) =>
    decodeUtf8Leniently(module.HEAPU8.subarray(start, end));

  // A std::string crosses as its length and then its bytes, which JavaScript frees.
  function putString(text: string | Uint8Array): number {
    const bytes = typeof text === "string" ? encodeUtf8(text) : text;
    const address = runtime.malloc(4 + bytes.length);
    if (address === 0) throw new WebAssembly.RuntimeError("out of memory");
    wordsAt(address, 1)[0] = bytes.length;
    module.HEAPU8.set(bytes, address + 4);
    return address;
  }

  function takeString(address: number): string {
    const text = textAt(address + 4, address + 4 + (wordsAt(address, 1)[0] as number));
    runtime.free(address);
    return text;
  }

  function bind({ types, invoker, target }: Binding): unknown {
    const table = runtime.__indirect_function_table;
    // With nothing to convert, the engine can call the C++ directly.
    if (!types.includes(stringType)) return table.get(target);
    const invoke = table.get(invoker);
    const isString = (index: number) => types[index + 1] === stringType;
    return (...values: (number & string)[]) => {
      const words = values.map((value, index) => (isString(index) ? putString(value) : value));
      const result = invoke(target, ...words);
      for (const [index, word] of words.entries()) if (isString(index)) runtime.free(word);
      return types[0] === stringType ? takeString(result) : result;
    };
  }

  function growTo(byteLength: number): boolean {
    try {
      runtime.memory.grow(Math.ceil((byteLength - module.HEAPU8.length) / PAGE_BYTES));
    } catch {
      return false;
    }
    module.HEAPU8 = new Uint8Array(runtime.memory.buffer);
    return true;
  }

  const env: Record<string, (...words: never[]) => unknown> = {
    _embind_register_void: ignore,
    _embind_register_bool: ignore,
    _embind_register_integer: ignore,
    _embind_register_std_string(type: number) {
      stringType = type;
    },
    _embind_register_function(
      name: number,
      count: number,
      types: number,
      _signature: number,
      invoker: number,
      target: number,
    ) {
      bindings.push({ name: textAt(name), types: [...wordsAt(types, count)], invoker, target });
    },
    // Growing is slow, so it takes a fifth more than it needs, if it can.
    emscripten_resize_heap: (wanted: number) =>
      growTo(1.2 * (wanted >>> 0)) || growTo(wanted >>> 0),
  };
  for (const [name, callback] of Object.entries(callbacks))
    env[name] = (...addresses: number[]) => callback(...addresses.map((each) => textAt(each)));

  const compiled = new WebAssembly.Module(binary as Uint8Array<ArrayBuffer>);
  const runtime = new WebAssembly.Instance(compiled, { env }).exports as unknown as Runtime;
  const module: { HEAPU8: Uint8Array; [name: string]: unknown } = {
    HEAPU8: new Uint8Array(runtime.memory.buffer),
  };
  runtime.__wasm_call_ctors();
  for (const binding of bindings) module[binding.name] = bind(binding);
  return module as Exports;
}
