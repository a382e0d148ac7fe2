import { createRequire } from "node:module";

export const ownVersion = (): string =>
  createRequire(import.meta.url)("tensorspec/package.json").version;
