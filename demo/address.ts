// Keeps the address bar and the history up to date.

// Safari throws after 100 changes in 30 seconds.
const WRITE_EVERY_MS = 400;

/** `link` is yet to be written over `stale`. */
let waiting: { stale: string; link: string; timer: number } | undefined;
/** For entries of the history that were left before their last link was written. */
const owed = new Map<string, string>();

function write(method: "pushState" | "replaceState", link: string): void {
  try {
    if (link !== location.hash) history[method](null, "", link);
  } catch {
    // The address falls behind, but the view and its tab keep the state.
  }
}

function stopWaiting(): typeof waiting {
  const unwritten = waiting;
  clearTimeout(unwritten?.timer);
  waiting = undefined;
  return unwritten;
}

function catchUp(): void {
  const unwritten = stopWaiting();
  if (unwritten) write("replaceState", unwritten.link);
}

export function replaceAddress(link: string): void {
  const timer = waiting?.timer ?? setTimeout(catchUp, WRITE_EVERY_MS);
  waiting = { stale: location.hash, link, timer };
}

export function pushAddress(link: string): void {
  catchUp();
  write("pushState", link);
}

/** `isClicked` is false for Back and Forward. */
export function followAddress(onChange: (isClicked: boolean) => void): void {
  let clicked: string | undefined;
  addEventListener(
    "click",
    (event) => {
      clicked = event.composedPath().find((each) => each instanceof HTMLAnchorElement)?.hash;
      // The entry that a link leaves behind must have the last keys that were typed.
      if (clicked) catchUp();
    },
    { capture: true },
  );
  addEventListener("popstate", () => {
    const left = stopWaiting();
    const stale = location.hash;
    write("replaceState", owed.get(stale) ?? stale);
    owed.delete(stale);
    if (left) owed.set(left.stale, left.link);
    onChange(stale === clicked);
    clicked = undefined;
  });
}
