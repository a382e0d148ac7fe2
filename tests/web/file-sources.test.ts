import { mkdtemp, open, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { openSafetensors } from "tensorspec/files";
import { entry, safetensorsFile } from "../support/files";

const LENGTH = 5_000_000;
const large = safetensorsFile(
  { t: entry("BF16", [LENGTH], 0, 2 * LENGTH) },
  new Uint16Array(LENGTH).fill(0x3f80).buffer,
);
const ranges = (read) => ({ size: large.length, read });
const slice = async (offset, length) => large.subarray(offset, offset + length);

test("reads in bounded chunks, and reports progress", async () => {
  const [read, onProgress] = [jest.fn(slice), jest.fn()];
  const { data } = await (await openSafetensors(ranges(read))).read("t", {
    as: "float32",
    onProgress,
  });
  expect(data.every((value) => value === 1)).toBe(true);
  expect(Math.max(...read.mock.calls.map(([, length]) => length))).toBeLessThan(LENGTH);
  expect([onProgress.mock.calls.length > 1, onProgress.mock.lastCall]).toEqual([
    true,
    [2 * LENGTH, 2 * LENGTH],
  ]);
});

test("an abort stops a read, even one that is stuck", async () => {
  const file = await openSafetensors(
    ranges((offset, length) =>
      offset > LENGTH / 2 ? new Promise(() => {}) : slice(offset, length),
    ),
  );
  const controller = new AbortController();
  const reading = file.read("t", {
    signal: controller.signal,
    onProgress: () => setTimeout(() => controller.abort("enough")),
  });
  await expect(reading).rejects.toBe("enough");
  await expect(file.read("t", { signal: controller.signal })).rejects.toBe("enough");
});

test.each([
  ["short read", (offset, length) => slice(offset, length - 1)],
  ["Range", async () => large],
  ["unplugged", () => Promise.reject(new Error("unplugged"))],
])("says: %s", (says, read) =>
  expect(openSafetensors(ranges(read))).toReject("invalid-file", says),
);

test("a sparse 6 GB file opens by its header, and reads past the 4 GB mark", async () => {
  const [start, end] = [5e9, 6e9];
  const header = safetensorsFile({
    before: entry("U8", [start], 0, start),
    t: entry("F16", [2], start, start + 4),
    after: entry("U8", [end - start - 4], start + 4, end),
  });
  const folder = await mkdtemp(path.join(os.tmpdir(), "tensorspec-"));
  const handle = await open(path.join(folder, "large.safetensors"), "w+");
  try {
    await handle.write(header);
    await handle.write(Uint8Array.of(0x00, 0x3c, 0x00, 0xc0), 0, 4, header.length + start);
    await handle.truncate(header.length + end);
    let bytesRead = 0;
    const read = async (offset, length) => {
      bytesRead += length;
      return (await handle.read(Buffer.alloc(length), 0, length, offset)).buffer;
    };
    const file = await openSafetensors({ size: (await handle.stat()).size, read });
    expect(bytesRead).toBe(header.length);
    expect((await file.read("t", { as: "float32" })).data).toEqual(Float32Array.of(1, -2));
  } finally {
    await handle.close();
    await rm(folder, { recursive: true });
  }
});
