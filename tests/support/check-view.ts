// The Check view, as a test drives it.

import { paste } from "./browser";

export const typesOf = (page) => page.locator(".cm-type").allTextContents();

export const choose = (page, title) => page.getByLabel("Example").selectOption(title);

/** The text alone, without the notes at the ends of its lines. */
export const sourceOf = (page) =>
  page.locator(".cm-line").evaluateAll((lines) =>
    lines
      .map((line) =>
        [...line.childNodes]
          .filter((node) => !node.matches?.(".cm-note"))
          .map((node) => node.textContent)
          .join(""),
      )
      .join("\n"),
  );

export async function pasteInto(page, text) {
  await page.getByRole("textbox").press("Control+A");
  await paste(page.getByRole("textbox"), text);
}

export const fileNamed = (page, path) => page.locator(`.project-files [data-path="${path}"]`);

/** The open file's name, and the text that is selected in it. */
export async function placeOf(page) {
  await page.locator(".cm-focused").waitFor();
  return page.getByRole("textbox").evaluate((editor) => {
    const root = editor.getRootNode();
    return [editor.ariaLabel, String(root.getSelection?.() ?? getSelection())];
  });
}
