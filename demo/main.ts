import { followAddress, pushAddress, replaceAddress } from "./address.js";
import * as broadcast from "./broadcast/view.js";
import { fill, h } from "./dom.js";
import { BROKEN_LINK, BrokenLink, linkTo, readLink, type State } from "./link.js";
import { recall, remember } from "./memory.js";
import type { Page, View } from "./page.js";
import { notLoaded } from "./widgets.js";

type Load = () => Promise<{ create(page: Page): View }>;

const element = (selector: string) => document.querySelector(selector) as HTMLElement;
const [root, notice, copy] = [element("#view"), element("#notice"), element("#copy")];

class Tab {
  readonly anchor: HTMLAnchorElement;
  private view: Promise<View> | undefined;
  /** The link whose state the view has now. */
  private shown: string | undefined;

  constructor(
    readonly id: string,
    readonly title: string,
    private readonly load: Load,
    private readonly example: State = [],
  ) {
    this.anchor = h("a", { href: recall(id) ?? linkTo(id, example) }, title);
  }

  private readonly page: Page = {
    save: (state) => this.keep(state, replaceAddress),
    step: (state) => this.keep(state, pushAddress),
    notify: (message) => this === current && fill(notice, message),
  };

  private keep(state: State, write: (link: string) => void): void {
    this.shown = this.leadTo(state);
    if (this !== current) return;
    fill(notice);
    write(this.anchor.hash);
  }

  /** Sets what the tab, Copy link and a reload lead to. */
  leadTo(state: State): string {
    const link = linkTo(this.id, state);
    this.anchor.href = link;
    remember(this.id, link);
    return link;
  }

  open(): Promise<View> {
    this.view ??= this.load().then(({ create }) => create(this.page));
    return this.view;
  }

  /** An undefined state is that of a link that can't be read. */
  show(view: View, state: URLSearchParams | undefined): void {
    try {
      if (!state) throw new BrokenLink();
      const link = this.leadTo([...state]);
      if (link === this.shown) return;
      this.shown = link;
      view.show(state);
    } catch (error) {
      if (!(error instanceof BrokenLink)) throw error;
      view.show(new URLSearchParams(this.example));
      this.page.save(this.example);
      fill(notice, BROKEN_LINK);
    }
  }
}

const first = new Tab("broadcast", "Broadcast", async () => broadcast);
const tabs = [
  first,
  // A bare #check has always been a TensorFlow example, and saved links keep their meaning.
  new Tab("check", "Check", () => import("./check/view.js"), [["example", "pytorch"]]),
  new Tab("dtypes", "Dtypes", () => import("./dtypes/view.js")),
  new Tab("weights", "Weights", () => import("./weights/view.js")),
  new Tab("types", "Full types", () => import("./types/view.js")),
];
let current = first;

let latestHash = "";

async function navigate(hash: string, isClicked = false): Promise<void> {
  latestHash = hash;
  const link = readLink(hash);
  const named = tabs.find(({ id }) => id === (link.view || first.id));
  const tab = named ?? first;
  current = tab;
  for (const each of tabs) each.anchor.ariaCurrent = each === tab ? "page" : null;
  document.title = `${tab.title} · tensorspec`;
  const state = named && link.state;
  // The view may be slow to load, or fail to.
  if (state) tab.leadTo([...state]);
  const view = await tab.open().catch(() => undefined);
  if (hash !== latestHash) return;
  fill(notice);
  if (!view) return fill(root, notLoaded());
  if (!view.root.isConnected) fill(root, view.root);
  if (isClicked) scrollTo(0, 0);
  tab.show(view, state);
}

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(current.anchor.href);
    fill(copy, "Copied");
    if (readLink(current.anchor.hash).state?.has("own"))
      fill(notice, "The link has nothing of your files. They stay in this page.");
    setTimeout(() => fill(copy, "Copy link"), 2000);
  } catch {
    fill(notice, "The browser did not allow copying. The address bar has the same link.");
  }
}

/** A reload may come before the address has caught up with the typing. */
function firstLink(): string {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const latest = visit?.type === "reload" && recall(readLink(location.hash).view || first.id);
  if (latest) replaceAddress(latest);
  return latest || location.hash;
}

fill(
  element("nav"),
  tabs.map(({ anchor }) => anchor),
);
copy.onclick = copyLink;
followAddress((isClicked) => navigate(location.hash, isClicked));
navigate(firstLink());
