import { readBoolean, readOptions, wrongArgument } from "../base/arguments.js";
import { addPair, addShape } from "../shape/codes.js";
import type { KnownShapeLike, Shape, ShapeLike } from "../shape/types.js";
import { ABSENT } from "../tables.generated.js";
import type { Message } from "../wasm/message.js";
import { addInteger, addIntegers, begin, infer } from "./call.js";
import { OPS } from "./tables.generated.js";

/** How a window slides. Each number is for all the spatial axes, or a list has one for each. */
export interface Window {
  /** Defaults to 1 for `conv`, and to the window's size for `pool`. */
  stride?: number | readonly number[];
  dilation?: number | readonly number[];
  /** On each side. "same" keeps the size, and for `pool` divides it by the stride, rounding up. */
  padding?: number | readonly number[] | "same" | "valid";
  /** Defaults to "first". */
  channels?: "first" | "last";
}

const CONV_OPTIONS = ["stride", "dilation", "padding", "channels", "groups"] as const;
const POOL_OPTIONS = ["stride", "dilation", "padding", "channels", "ceil"] as const;

function addPerAxis(message: Message, value: unknown, what: string, least: number): Message {
  if (Array.isArray(value)) return addIntegers(message, value, what, least);
  return addInteger(message.add(1), value, what, least);
}

function addSetting(message: Message, value: unknown, what: string, least: number): Message {
  return value === undefined ? message.add(ABSENT) : addPerAxis(message, value, what, least);
}

function addWindow(message: Message, options: { readonly [K in keyof Window]?: unknown }): Message {
  const { stride, dilation, padding, channels = "first" } = options;
  const isWord = typeof padding === "string";
  if (isWord && padding !== "same" && padding !== "valid")
    throw wrongArgument("padding", 'a number, a list, "same" or "valid"', padding);
  if (channels !== "first" && channels !== "last")
    throw wrongArgument("channels", '"first" or "last"', channels);
  addSetting(message, stride, "stride", 1);
  addSetting(message, dilation, "dilation", 1);
  addSetting(message, isWord ? undefined : padding, "padding", 0);
  return message.addFlag(padding === "same").addFlag(channels === "last");
}

/**
 * The shape of PyTorch's convolution, over any number of axes. The input may lack its batch.
 * With channels first, `filter` is `[out, in / groups, ...window]`, and with channels last,
 * `[...window, in / groups, out]`. As in PyTorch, "same" padding needs a stride of 1.
 *
 * @example
 * ```ts
 * conv(["n", 3, 224, 224], [64, 3, 7, 7], { stride: 2, padding: 3 }); // ["n", 64, 112, 112]
 * conv([1, "h", "w", 3], [3, 3, 3, 8], { channels: "last" }); // [1, "h - 2", "w - 2", 8]
 * ```
 */
export function conv(
  input: KnownShapeLike,
  filter: KnownShapeLike,
  options?: Window & { groups?: number },
): number[];
export function conv(
  input: ShapeLike,
  filter: ShapeLike,
  options?: Window & { groups?: number },
): Shape | null;
export function conv(input: ShapeLike, filter: ShapeLike, options?: unknown): Shape | null {
  const settings = readOptions(options, CONV_OPTIONS);
  const { groups = 1 } = settings;
  const message = addPair(addInteger(begin(OPS.conv), groups, "groups", 1), input, filter);
  return infer(addWindow(message, settings));
}

/**
 * The shape of PyTorch's max pooling. With one number for `size`, every axis but the batch and the
 * channels is pooled. With a list, the input may lack its batch. `ceil` is PyTorch's `ceil_mode`.
 *
 * @example
 * ```ts
 * pool([1, 64, 112, 112], 3, { stride: 2, padding: 1 }); // [1, 64, 56, 56]
 * pool([64, "h", "w"], [2, 2]); // [64, "h//2", "w//2"]
 * ```
 */
export function pool(
  input: KnownShapeLike,
  size: number | readonly number[],
  options?: Window & { ceil?: boolean },
): number[];
export function pool(
  input: ShapeLike,
  size: number | readonly number[],
  options?: Window & { ceil?: boolean },
): Shape | null;
export function pool(input: ShapeLike, size: unknown, options?: unknown): Shape | null {
  const settings = readOptions(options, POOL_OPTIONS);
  const message = addPerAxis(begin(OPS.pool), size, "The window's size", 1)
    .addFlag(Array.isArray(size))
    .addFlag(readBoolean(settings.ceil, "ceil", false));
  return infer(addWindow(addShape(message, input), settings));
}
