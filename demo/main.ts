import * as broadcast from "./broadcast/view.js";
import { fill, h } from "./dom.js";
import { BrokenLink, linkTo, type Page, readLink } from "./link.js";
import { callout, messageOf } from "./widgets.js";

interface View {
  id: string;
  title: string;
  load(): Promise<{ open(page: Page): void }>;
}

const FIRST: View = { id: "broadcast", title: "Broadcast", load: async () => broadcast };
const VIEWS: View[] = [
  FIRST,
  { id: "check", title: "Check", load: () => import("./check/view.js") },
  { id: "dtypes", title: "Dtypes", load: () => import("./dtypes/view.js") },
  { id: "weights", title: "Weights", load: () => import("./weights/view.js") },
  { id: "types", title: "Full types", load: () => import("./types/view.js") },
];

const root = document.querySelector("#view") as HTMLElement;
const notice = document.querySelector("#notice") as HTMLElement;
const tabs = new Map(VIEWS.map((view) => [view, h("a", { href: linkTo(view.id) }, view.title)]));
fill(document.querySelector("nav") as HTMLElement, [...tabs.values()]);

let closing = new AbortController();

function pageFor(view: View, state: URLSearchParams): Page {
  return {
    root,
    state,
    closed: closing.signal,
    notify: (message) => fill(notice, message),
    save(entries) {
      const link = linkTo(view.id, entries);
      fill(notice);
      // The tab remembers it too, so that a visit to another view loses nothing.
      tabs.get(view)?.setAttribute("href", link);
      history.replaceState(null, "", link);
    },
  };
}

async function show(): Promise<void> {
  closing.abort();
  closing = new AbortController();
  const { signal } = closing;
  const link = readLink(location.hash);
  const view = VIEWS.find(({ id }) => id === (link.view || FIRST.id));
  const shown = view ?? FIRST;
  for (const [each, tab] of tabs) tab.ariaCurrent = each === shown ? "page" : null;
  document.title = `${shown.title} · tensorspec`;
  const { open } = await shown.load();
  if (signal.aborted) return;
  fill(notice);
  try {
    if (!view || !link.state) throw new BrokenLink();
    open(pageFor(view, link.state));
  } catch (error) {
    if (!(error instanceof BrokenLink)) throw error;
    open(pageFor(shown, new URLSearchParams()));
    fill(notice, "That link is broken, so this is the example instead.");
  }
}

function navigate(): void {
  show().catch((error) => fill(root, callout("error", messageOf(error))));
}

addEventListener("hashchange", navigate);
navigate();
