// Builds elements from data. Strings only ever become text nodes, so nothing typed can be markup.

export type Child = Node | string | false | null | undefined | readonly Child[];
export type Attributes = Record<
  string,
  string | number | boolean | undefined | ((event: never) => void)
>;

function nodesOf(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return child ? [child as Node | string] : [];
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...nodesOf(children));
}

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice("on".length), value as EventListener);
    else if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The page's Content Security Policy allows styles to be set only this way. */
export function styled<E extends HTMLElement | SVGElement>(
  element: E,
  style: Record<string, string>,
): E {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  return element;
}
