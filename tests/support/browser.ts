import axe from "axe-core";
import { launchChromium } from "../../scripts/lib/chromium.js";
import { serve } from "../../scripts/lib/serve.js";
import { projectPath } from "./reference";

/**
 * Serves a folder to Chromium for the tests of one file. Each test fails if its page logs an
 * error, as a breach of the CSP does, or asks another origin for anything.
 */
export function browse(folder, headers) {
  let server;
  let browser;
  let faults;
  beforeAll(async () => {
    server = await serve(folder(), { headers });
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser.close();
    server.close();
  });
  beforeEach(() => {
    faults = [];
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(faults).toEqual([]);
  });

  // A request for a file named in `lost` fails, which the browser logs.
  return async (address, { script, lost, ...options } = {}) => {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(60_000);
    if (script) await page.addInitScript(script);
    if (lost) await page.route(lost, (route) => route.abort());
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => message.type() === "error" && !lost && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => !request.url().startsWith(server.url) && faults.push(request.url()),
    );
    await page.goto(server.url + address);
    return page;
  };
}

/** As the browser does it: the text goes into the field unless the page takes it. */
export const paste = (field, text) =>
  field.evaluate((input, text) => {
    // Firefox gives the event a DataTransfer of its own.
    const clipboardData = new DataTransfer();
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    event.clipboardData.setData("text/plain", text);
    input.select?.();
    if (input.dispatchEvent(event)) document.execCommand("insertText", false, text);
  }, text);

export const shows = (page, text) => page.getByText(text).first().waitFor();

export const valuesOf = (page) =>
  page.getByRole("textbox").evaluateAll((inputs) => inputs.map((input) => input.value));

export const MARKUP = "<img src=x onerror=alert(1)>";
export const PHONE = { viewport: { width: 375, height: 740 } };

/** The playground, served from a sub-path. */
export function playground() {
  const visit = browse(() => projectPath("build"));
  return (link = "", options = undefined) => visit(`site/${link}`, options);
}

export const goTo = (page, tab) => page.getByRole("navigation").getByText(tab).click();

/** Drags files and folders from the disk onto the page. Only Chromium can be told to. */
export async function drop(page, files, at = { x: 200, y: 300 }) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, ...at, data });
}

/** Nothing is clipped, and axe finds nothing serious. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    'axe.run({ preload: false, resultTypes: ["violations"] })',
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  const clipped = await page
    .locator("html, .scroll")
    .evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.ariaLabel),
    );
  expect(clipped).toEqual([]);
}
