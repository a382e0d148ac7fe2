// Tells the linker of the checker's own import, which web/wasm/check.ts provides.
addToLibrary({ ask_wrapper() {} });
