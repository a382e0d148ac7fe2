import { formatShape } from "tensorspec";
import type { TensorInfo } from "tensorspec/files";
import { fill, h } from "../dom.js";

const ROW_HEIGHT = 52;
const VISIBLE_ROWS = 9;

export const typeOf = ({ dtype, rawDType, shape }: TensorInfo): string =>
  `${dtype ?? rawDType}${formatShape(shape)}`;

/** A list box that holds only the rows in view, so that any number of tensors scroll smoothly. */
export function tensorList(
  tensors: readonly TensorInfo[],
  chosen: TensorInfo | undefined,
  choose: (tensor: TensorInfo) => void,
): HTMLElement {
  let selected = chosen ? tensors.indexOf(chosen) : -1;
  const rows = h("div", { role: "presentation" });
  const box = h(
    "div",
    {
      class: "tensors",
      role: "listbox",
      tabindex: 0,
      "aria-label": "Tensors",
      onscroll: draw,
      onkeydown,
    },
    rows,
  );
  rows.style.height = `${tensors.length * ROW_HEIGHT}px`;
  box.style.maxHeight = `${VISIBLE_ROWS * ROW_HEIGHT}px`;

  function row(tensor: TensorInfo, index: number): HTMLElement {
    const attributes = {
      id: `tensor-${index}`,
      role: "option",
      "aria-selected": String(index === selected),
      "aria-posinset": index + 1,
      "aria-setsize": tensors.length,
    };
    const element = h(
      "div",
      { ...attributes, title: tensor.name, onclick: () => select(index) },
      h("b", {}, tensor.name),
      h("small", {}, typeOf(tensor)),
    );
    Object.assign(element.style, { top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
    return element;
  }

  function draw(): void {
    const first = Math.max(Math.floor(box.scrollTop / ROW_HEIGHT) - VISIBLE_ROWS, 0);
    const shown = tensors.slice(first, first + 3 * VISIBLE_ROWS);
    fill(
      rows,
      shown.map((tensor, offset) => row(tensor, first + offset)),
    );
    if (selected >= first && selected < first + shown.length)
      box.setAttribute("aria-activedescendant", `tensor-${selected}`);
    else box.removeAttribute("aria-activedescendant");
  }

  function select(index: number): void {
    selected = Math.min(Math.max(index, 0), tensors.length - 1);
    box.scrollTop = Math.max(
      Math.min(box.scrollTop, selected * ROW_HEIGHT),
      (selected + 1) * ROW_HEIGHT - box.clientHeight,
    );
    draw();
    choose(tensors[selected] as TensorInfo);
  }

  function onkeydown(event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: VISIBLE_ROWS,
      PageUp: -VISIBLE_ROWS,
      End: Infinity,
      Home: -Infinity,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    select(selected + step);
  }

  draw();
  return box;
}
