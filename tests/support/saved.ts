import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { projectPath, toHex } from "./reference";

/** A file that a library wrote, as in `savedPath("torch", "views.pt")`. */
export const savedPath = (library, ...parts) =>
  projectPath("tests", "reference", "saved", `by-${library}`, ...parts);

export const savedBytes = (library, name) => readFileSync(savedPath(library, name));

export const savedFiles = (library, folder) =>
  readdirSync(savedPath(library, folder)).map(
    (name) => new File([savedBytes(library, path.join(folder, name))], name),
  );

/** A file's tensors as the recorders write them down. */
export async function rowsOf(file, tensors = file.tensors) {
  const rows = [];
  for (const { name } of tensors) {
    const { dtype, shape, data } = await file.read(name);
    rows.push([name, dtype, shape, toHex(data)]);
  }
  return rows;
}

export const refusal = (code, words) => ({ code, message: expect.stringContaining(words) });

// Pickles, written opcode by opcode in latin1.

const u32 = (number) => Buffer.from(Uint32Array.of(number).buffer).toString("latin1");
export const text = (value) => `X${u32(value.length)}${value}`;
export const int = (value) => `I${value}\n`;
export const tuple = (...items) => `(${items.join("")}t`;
export const call = (module, name, ...args) => `c${module}\n${name}\n${tuple(...args)}R`;

/** A float32 view of the storage "0". */
export function pickledTensor({ count, offset = 0, shape, strides }) {
  const storage = tuple(
    text("storage"),
    "ctorch\nFloatStorage\n",
    text("0"),
    text("cpu"),
    int(count),
  );
  const sizes = [shape, strides].map((list) => tuple(...list.map(int)));
  return call("torch._utils", "_rebuild_tensor_v2", `${storage}Q`, int(offset), ...sizes);
}
