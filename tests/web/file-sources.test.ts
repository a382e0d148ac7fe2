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

describe("reads that run at once", () => {
  const names = ["a", "b", "c"];
  const bytes = safetensorsFile(
    Object.fromEntries(
      names.map((name, index) => [name, entry("U8", [4], 4 * index, 4 * index + 4)]),
    ),
    [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3],
  );
  const pause = () => new Promise((resolve) => setTimeout(resolve, 1));
  const firstValues = async (reads) => (await Promise.all(reads)).map(({ data }) => data[0]);

  function reusing(before, after) {
    const buffer = new Uint8Array(bytes.length);
    async function read(offset, length) {
      await before();
      buffer.set(bytes.subarray(offset, offset + length));
      await after();
      return buffer.subarray(0, length);
    }
    return { size: bytes.length, read };
  }

  test.each([
    ["at once", () => {}, () => {}],
    ["early", () => {}, pause],
    ["late", pause, () => {}],
  ])("get their own bytes from a source that fills one buffer %s", async (_, before, after) => {
    const source = reusing(before, after);
    const files = await Promise.all(names.map(() => openSafetensors(source)));
    expect(await firstValues(names.map((name) => files[0].read(name)))).toEqual([1, 2, 3]);
    expect(await firstValues(names.map((name, index) => files[index].read(name)))).toEqual([
      1, 2, 3,
    ]);
  });

  test("are not spoiled by one that was aborted or failed", async () => {
    const controller = new AbortController();
    let onRead = () => {};
    const file = await openSafetensors(reusing(() => onRead(), pause));
    const steps = [() => controller.abort("enough"), () => Promise.reject(new Error("unplugged"))];
    onRead = () => steps.shift()?.();
    await expect(file.read("a", { signal: controller.signal })).rejects.toBe("enough");
    const [failing, last] = [file.read("b"), file.read("c")];
    await expect(failing).toReject("invalid-file", "unplugged");
    expect(await firstValues([last])).toEqual([3]);
  });

  test("do not wait for a stuck one that was aborted", async () => {
    const controller = new AbortController();
    const read = async (offset, length) => {
      if (offset !== bytes.length - 12)
        return Uint8Array.from(bytes.subarray(offset, offset + length));
      controller.abort("enough");
      return new Promise(() => {});
    };
    const file = await openSafetensors({ size: bytes.length, read });
    await expect(file.read("a", { signal: controller.signal })).rejects.toBe("enough");
    expect(await firstValues([file.read("b")])).toEqual([2]);
  });

  test.each([
    [false, 1],
    [true, 3],
  ])("overlap only if the source is concurrent: %s", async (concurrent, most) => {
    const counts = [];
    let running = 0;
    const read = async (offset, length) => {
      counts.push(++running);
      await pause();
      running--;
      return bytes.subarray(offset, offset + length);
    };
    const file = await openSafetensors({ size: bytes.length, read, concurrent });
    expect(await firstValues(names.map((name) => file.read(name)))).toEqual([1, 2, 3]);
    expect(Math.max(...counts)).toBe(most);
  });
});

test.each([
  ["bytes", large],
  ["a Blob", new Blob([large])],
  ["ranges in memory", ranges(slice)],
])("a timer can abort reading from %s", async (_, source) => {
  const file = await openSafetensors(source);
  const signal = AbortSignal.timeout(5);
  const readOften = async () => {
    for (let i = 0; i < 500; i++) await file.read("t", { as: "float32", signal });
  };
  await expect(readOften()).rejects.toMatchObject({ name: "TimeoutError" });
});
