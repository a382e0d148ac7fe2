import { chromium } from "playwright-core";

/** @param {string | undefined} executablePath */
export function launchChromium(executablePath = process.env.CHROMIUM) {
  const quiet = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
  ];
  return chromium.launch({ executablePath, args: ["--disable-gpu", ...quiet] });
}
