// The playground in Firefox, which Puppeteer drives.

import { launchFirefox } from "../../scripts/lib/firefox.js";
import { serve } from "../../scripts/lib/serve.js";
import { projectPath } from "./reference";

/** Each test fails if its page throws, logs an error or breaches the CSP. */
export function playground(downloadPath) {
  let server;
  let browser;
  let context;
  let faults;
  beforeAll(async () => {
    server = await serve(projectPath("build", "site"));
    browser = await launchFirefox();
  });
  afterAll(async () => {
    server.close();
    await browser.close();
  });
  beforeEach(async () => {
    const downloadBehavior = { policy: "allow", downloadPath };
    [context, faults] = [await browser.createBrowserContext({ downloadBehavior }), []];
  });
  afterEach(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });

  return async (link = "") => {
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.evaluateOnNewDocument(() =>
      addEventListener("securitypolicyviolation", (event) =>
        console.error(event.violatedDirective),
      ),
    );
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(server.url + link);
    return page;
  };
}

/** The editor's text counts too. */
export const shows = (page, text) =>
  page.waitForFunction(
    (text) =>
      [
        document.body,
        document.querySelector(".editor")?.shadowRoot.querySelector(".cm-content"),
      ].some((part) => part?.textContent.includes(text)),
    { polling: 50 },
    text,
  );

/** The first button or link whose text starts so. */
export async function click(page, text) {
  const find = (text) =>
    [...document.querySelectorAll("button:enabled, a")].find((each) =>
      each.textContent.startsWith(text),
    );
  await (await page.waitForFunction(find, { polling: 50 }, text)).click();
}

export function field(page, label) {
  const find = (label) =>
    [...document.querySelectorAll("label")].find((each) => each.textContent === label)?.control;
  return page.waitForFunction(find, { polling: 50 }, label);
}

export async function selectAll(page, element) {
  await element.focus();
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
}

export async function fill(page, label, text) {
  await selectAll(page, await field(page, label));
  await page.keyboard.type(text);
}
