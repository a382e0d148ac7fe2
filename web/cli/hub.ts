// Reading from a server: Hugging Face's token, and the waits that a server asks for.

import type { OpenOptions } from "tensorspec/files";
import { counted } from "./shared/words.js";
import { complain } from "./terminal.js";

const HUB = ["https://huggingface.co", "https://hf.co"];

const originOf = (text: string): string | undefined =>
  /^https?:/i.test(text) && URL.canParse(text) ? new URL(text).origin : undefined;

/** As in Hugging Face's own tools, HF_ENDPOINT names another hub that the token is for. */
function tokenFor(path: string): string | undefined {
  const { HF_TOKEN, HF_ENDPOINT } = process.env;
  const origin = originOf(path);
  const hubs = HF_ENDPOINT ? [originOf(HF_ENDPOINT)] : HUB;
  return (origin && hubs.includes(origin) && HF_TOKEN?.trim()) || undefined;
}

export const serverOptionsFor = (path: string): OpenOptions => ({
  token: tokenFor(path),
  onWait: (seconds) =>
    complain(`Waiting ${counted(Math.ceil(seconds), "second")}, as the server asks.`),
});
