import { type Child, h } from "../../dom.js";
import { button, callout } from "../../widgets.js";
import { hasCells } from "../cells.js";
import { downloadEdited } from "./download.js";
import type { Kept } from "./kept.js";

/** What stands in for a project after a reload, or in a page that never had it. */
export function absence(kept: Kept | undefined): HTMLElement {
  if (!kept)
    return callout(
      "note",
      "This link stands for files that were open in another page. A link can’t carry them, so choose them here.",
    );
  const downloads = Array.from(kept.edits, ([path, change]): Child => {
    // The rest of a notebook went with the files, so its code is saved as a script.
    const name = hasCells(change.before) ? `${path}.py` : path;
    return button(`Download ${name}`, () => downloadEdited(name, change, change.after));
  });
  return callout(
    "note",
    h("b", {}, kept.name),
    " was open here. A page can’t keep files through a reload, so choose or drop it again.",
    downloads.length > 0 && [
      h("p", {}, "Your edits are kept, and will be put back."),
      h("p", { class: "row" }, downloads),
    ],
  );
}
