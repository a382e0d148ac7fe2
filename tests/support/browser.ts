import { launchChromium } from "../../scripts/lib/chromium.js";
import { serve } from "../../scripts/lib/serve.js";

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

  return async (address, options) => {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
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
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.select();
    if (input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true })))
      document.execCommand("insertText", false, text);
  }, text);
