import { type Child, h } from "../dom.js";
import { grouped } from "../figures.js";
import { button } from "../widgets.js";

/** A list whose items are made a page at a time. */
export function paged<Item>(
  items: readonly Item[],
  pageLength: number,
  draw: (item: Item) => Child,
): HTMLElement {
  const list = h("ul");

  function addPage(start: number): void {
    const end = start + pageLength;
    list.append(...items.slice(start, end).map((item) => h("li", {}, draw(item))));
    if (end >= items.length) return;
    const showMore = () => {
      addPage(end);
      const next = more.nextElementSibling as HTMLElement;
      const control = next.querySelector<HTMLElement>("button, summary");
      if (!control) next.tabIndex = -1;
      (control ?? next).focus();
      more.remove();
    };
    const label = `Show more (${grouped(items.length - end)} left)`;
    const more = h("li", {}, button(label, showMore, { class: "link" }));
    list.append(more);
  }

  addPage(0);
  return list;
}
