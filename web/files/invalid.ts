import { show } from "../base/arguments.js";
import { TensorSpecError } from "../base/error.js";

export function invalidFile(problem: string, help?: string, cause?: unknown): TensorSpecError {
  return new TensorSpecError(
    "invalid-file",
    problem,
    help,
    cause === undefined ? undefined : { cause },
  );
}

export function unreadable(problem: string, help?: string, cause?: unknown): TensorSpecError {
  return new TensorSpecError("unreadable-source", problem, help, { cause });
}

export function changedMeanwhile(name: string): TensorSpecError {
  return unreadable(`${name} has changed since it was opened.`, "Open it again.");
}

export function truncated(where: string): TensorSpecError {
  return invalidFile(`The file is truncated: ${where} runs past the end.`, "Download it again.");
}

/** For a file of `size` bytes, whose header calls for `expected`. */
export function wrongSize(size: number, expected: number): TensorSpecError {
  const sizes = `its header calls for ${expected} bytes, but it has ${size}`;
  if ((expected - size) % 2 ** 32 === 0) {
    const help =
      "Node's fs.openAsBlob reports the wrong size past 4 GiB; pass the path to openTensors, or use a file handle as { size, read }.";
    return invalidFile(`The file's size is off by a multiple of 2^32: ${sizes}.`, help);
  }
  if (size > expected) return invalidFile(`The file has trailing bytes: ${sizes}.`);
  return invalidFile(
    `The file is truncated: ${sizes}, so the data runs past the end.`,
    "Download it again.",
  );
}

export function wrongLength(name: string, needed: number, length: number): TensorSpecError {
  return invalidFile(`Tensor ${show(name)} needs ${needed} bytes, but has ${length}.`);
}

export function overLimit(subject: string, limit: string): TensorSpecError {
  return new TensorSpecError("limit-exceeded", `${subject} is over the limit of ${limit}.`);
}

export function twoTensorsCalled(name: string): TensorSpecError {
  return invalidFile(`There are two tensors called ${show(name)}.`);
}

export function severalEndToEnd(): TensorSpecError {
  const problem = "The file is several files end to end, as torch.distributed.checkpoint writes.";
  return invalidFile(problem, "We read one at a time.");
}
