/** What kind of thing went wrong. Codes are stable; messages may improve. */
export type ErrorCode =
  | "invalid-argument"
  | "unknown-dtype"
  | "ambiguous-dtype"
  | "unsupported-dtype"
  | "dtype-mismatch"
  | "invalid-shape"
  | "shape-mismatch"
  | "unknown-dimension"
  | "overflow"
  | "syntax"
  | "missing-attribute"
  | "invalid-file"
  | "limit-exceeded"
  | "unsupported-environment";

// A program may load both the ES module and the CommonJS copy of the class.
const BRAND = Symbol.for("tensorspec.TensorSpecError");

/**
 * The one class that the package throws. `instanceof` holds across entry points, ESM and CommonJS.
 *
 * @example
 * ```ts
 * let caught;
 * try {
 *   broadcastShapes([32, 10], [32]);
 * } catch (error) {
 *   if (error instanceof TensorSpecError) caught = error;
 * }
 * caught?.code; // "shape-mismatch"
 * caught?.help; // "Reshape [32] to [32, 1], as x[:, None] does."
 * ```
 */
export class TensorSpecError extends Error {
  override readonly name = "TensorSpecError";
  readonly code: ErrorCode;
  /** What to do about it, when that is known. The message ends with it too, so that logs show it. */
  declare readonly help?: string;

  constructor(code: ErrorCode, problem: string, help?: string, options?: { cause?: unknown }) {
    super(help ? `${problem} ${help}` : problem, options);
    this.code = code;
    if (help) this.help = help;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a user's subclass keeps the usual meaning.
    if (this !== TensorSpecError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === "object" && value !== null && BRAND in value;
  }
}
