import packedLibrary from "library/archive.lzma";
import { Decoder } from "lzma1/lib/decoder.js";
import { InputBuffer, OutputBuffer } from "lzma1/lib/streams.js";
import instantiate, { type MainModule } from "wasm/check.js";
import packedModule from "wasm/check.wasm.lzma";
import { Core } from "./core.js";

// The checker is large, and its repeats lie too far apart for gzip to find.
function unpack(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const output = new OutputBuffer(4 * bytes.length);
  new Decoder().decompress(new InputBuffer(bytes), output);
  return output.toArray();
}

// Unpacking costs far more than starting another instance, so it is done once.
let unpacked: Record<"module" | "library", Uint8Array> | undefined;

function parts(): NonNullable<typeof unpacked> {
  unpacked ??= { module: unpack(packedModule), library: unpack(packedLibrary) };
  return unpacked;
}

function start(settings: object): MainModule {
  const module = instantiate(settings);
  module.provideLibraryFiles(parts().library);
  return module;
}

/** The checker. */
export const checkCore = /* @__PURE__ */ new Core(start, () => parts().module);
