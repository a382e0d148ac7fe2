import { appendFileSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { openTensors, writeNpy } from "tensorspec/files";
import { bytesOfBlob, entry, ggufFile, safetensorsFile, zipFile } from "../support/files";
import { sendRange, serving } from "../support/server";

const LENGTH = 2 ** 20;
const fileOf = (value) =>
  safetensorsFile({ x: entry("U8", [LENGTH], 0, LENGTH) }, Buffer.alloc(LENGTH, value));
const sevens = fileOf(7);
const lastOf = async (file) => (await file.read("x")).data.at(-1);

describe("a path", () => {
  const folder = mkdtempSync(path.join(os.tmpdir(), "tensorspec-"));
  const file = path.join(folder, "a model #1.safetensors");
  afterAll(() => rmSync(folder, { recursive: true }));

  test("may be a file URL, or the folder", async () => {
    writeFileSync(file, sevens);
    for (const source of [file, pathToFileURL(file), pathToFileURL(file).href, folder])
      expect(await lastOf(await openTensors(source))).toBe(7);
  });

  test("to a folder with only one of its shards names the others", async () => {
    const partial = mkdtempSync(path.join(folder, "partial-"));
    const shard = path.join(partial, "m-00001-of-00002.safetensors");
    writeFileSync(shard, sevens);
    await expect(openTensors(partial)).toReject("unreadable-source", "m-00002-of-00002");
    expect(await lastOf(await openTensors(shard))).toBe(7);
  });

  test("is read past 4 GiB", async () => {
    const size = 5 * 2 ** 30;
    const header = safetensorsFile({
      gap: entry("U8", [size], 0, size),
      x: entry("U8", [2], size, size + 2),
    });
    writeFileSync(file, header);
    truncateSync(file, header.length + size);
    appendFileSync(file, Buffer.of(3, 4));
    expect(await lastOf(await openTensors(file))).toBe(4);
  });

  test("that has changed is not read", async () => {
    writeFileSync(file, sevens);
    const opened = await openTensors(file);
    appendFileSync(file, "more");
    await expect(opened.read("x")).toReject("unreadable-source", "has changed");
  });

  describe("to a tensor of several pieces", () => {
    const length = 3 * 2 ** 20 + 5;
    const counts = Int32Array.from({ length }, (_, i) => i);
    const opened = () => {
      const entries = { x: entry("I32", [length], 0, 4 * length) };
      writeFileSync(file, safetensorsFile(entries, Buffer.from(counts.buffer)));
      return openTensors(file);
    };
    const countsFrom = (first, { data }) => data.every((value, i) => value === first + i);

    test.each([{}, { as: "float32" }, { rows: [7, length] }, { onProgress() {} }])(
      "gives two readers their own values with reuse and %j",
      async (options) => {
        const tensors = await opened();
        const follow = async () => {
          let next = options.rows?.[0] ?? 0;
          for await (const chunk of tensors.chunks("x", { ...options, reuse: true })) {
            // Time for the read ahead, and for the other reader, to spoil it.
            await new Promise((resolve) => setTimeout(resolve, 10));
            expect(countsFrom(next, chunk)).toBe(true);
            next += chunk.data.length;
          }
          return next;
        };
        expect(await Promise.all([follow(), follow()])).toEqual([length, length]);
      },
    );

    test.each([{}, { as: "float32" }])("gives chunks that last, with %j", async (options) => {
      const chunks = [];
      for await (const chunk of (await opened()).chunks("x", options)) chunks.push(chunk);
      expect(chunks.map((chunk) => countsFrom(chunk.start, chunk))).toEqual(Array(4).fill(true));
    });

    test("is refused if it is cut short while it is being read ahead", async () => {
      const chunks = (await opened()).chunks("x", { reuse: true });
      const readAll = async () => {
        for await (const _ of chunks) truncateSync(file, 100);
      };
      await expect(readAll()).toReject("unreadable-source", "has changed");
    });
  });

  test("that is missing has the system's error as its cause", () =>
    expect(openTensors(path.join(folder, "none"))).rejects.toMatchObject({
      code: "unreadable-source",
      cause: { code: "ENOENT" },
    }));
});

describe("a URL", () => {
  const plainly = (request, response) => sendRange(request, response, sevens);

  test.each([
    [
      "redirects",
      (request, response) =>
        request.url === "/moved"
          ? plainly(request, response)
          : response.writeHead(302, { location: "/moved" }).end(),
    ],
    [
      "hides Content-Range",
      (request, response) => sendRange(request, response, sevens, { "content-range": undefined }),
    ],
    [
      "gives no Content-Length",
      (request, response) => sendRange(request, response, sevens, { "content-length": undefined }),
    ],
    [
      "caps its ranges",
      (request, response) => {
        const [start, end] = request.headers.range.match(/\d+/g).map(Number);
        const range = `bytes=${start}-${Math.min(end, start + 100_000)}`;
        sendRange({ headers: { range } }, response, sevens);
      },
    ],
    [
      "gives an ETag only at times",
      (request, response, count) =>
        sendRange(request, response, sevens, {
          etag: count === 1 ? '"a"' : undefined,
          "last-modified": new Date(0).toUTCString(),
        }),
    ],
    [
      "is busy at first",
      (request, response, count) =>
        count < 3 ? response.writeHead([429, 503][count - 1]).end() : plainly(request, response),
    ],
    [
      "drops a connection",
      (request, response, count) =>
        count === 2
          ? response
              .writeHead(206, { "content-length": LENGTH })
              .write("a", () => response.destroy())
          : plainly(request, response),
    ],
  ])("is read from a server that %s", (_, handle) =>
    serving(handle, async (url) => expect(await lastOf(await openTensors(`${url}/a`))).toBe(7)),
  );

  test.each([
    [
      "unreadable-source",
      "ignores Range",
      (_, response) => response.writeHead(200, { "content-length": 2 ** 30 }).write(sevens),
    ],
    ["unreadable-source", "answers 401", (_, response) => response.writeHead(401).end()],
    ["unreadable-source", "answers 500", (_, response) => response.writeHead(500).end()],
    ["unreadable-source", "cannot be fetched", (_, response) => response.destroy()],
    [
      "unreadable-source",
      "has changed",
      (request, response, count) =>
        sendRange(request, response, fileOf(count), { etag: `"${count}"` }),
    ],
    [
      "invalid-file",
      "HTML page",
      (_, response) => response.writeHead(200, { "content-type": "text/html" }).end("<html>"),
    ],
    ["invalid-file", "empty", (request, response) => sendRange(request, response, Buffer.alloc(0))],
  ])("gets %s: %s", (code, says, handle) =>
    serving(handle, async (url) => {
      const read = openTensors(`${url}/a?token=secret`).then(lastOf);
      await expect(read).toReject(code, says);
      await expect(read).rejects.not.toThrow("secret");
    }),
  );

  test("goes through the caller's fetch, and its siblings keep its query", () => {
    const index = Buffer.from(JSON.stringify({ weight_map: { x: "sub/a b.safetensors" } }));
    const handle = (request, response) =>
      sendRange(request, response, request.url.includes(".json") ? index : sevens);
    return serving(handle, async (url, requests) => {
      const withToken = (url, init) =>
        fetch(url, { ...init, headers: { ...init.headers, authorization: "t" } });
      await openTensors(`${url}/m/i.json?v=2`, { fetch: withToken });
      expect(requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([
        ["/m/i.json?v=2", "t"],
        ["/m/sub/a%20b.safetensors?v=2", "t"],
      ]);
    });
  });

  test("that never answers can be aborted", () => {
    const controller = new AbortController();
    return serving(
      () => controller.abort("enough"),
      (url) => expect(openTensors(url, { signal: controller.signal })).rejects.toBe("enough"),
    );
  });

  test.each([
    ["never answers", () => new Promise(() => {})],
    [
      "stops in the middle of an answer",
      async () => new Response(new ReadableStream(), { status: 206 }),
    ],
  ])("that %s is given up on", async (_, answer) => {
    jest.useFakeTimers({ doNotFake: ["queueMicrotask"] });
    const signals = [];
    const silent = (_, { signal }) => signals.push(signal) && answer();
    const failure = openTensors("http://127.0.0.1/a", { fetch: silent }).catch((error) => error);
    await jest.runAllTimersAsync();
    jest.useRealTimers();
    expect((await failure).message).toContain("silent for 30 seconds");
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true, true, true]);
  });

  test("lists an npz's 300 members in four requests", async () => {
    const members = [];
    for (let i = 0; i < 300; i++) {
      const data = Float64Array.from({ length: 1000 }, (_, j) => Math.sin(i + j));
      members.push({
        name: `${i}.npy`,
        data: await bytesOfBlob(writeNpy({ data, shape: [1000] })),
      });
    }
    const bytes = zipFile(members);
    return serving(
      (request, response) => sendRange(request, response, bytes),
      async (url, requests) => {
        const { tensors } = await openTensors(url);
        expect(tensors.map(({ shape }) => shape)).toEqual(members.map(() => [1000]));
        expect(requests.length).toBeLessThanOrEqual(4);
      },
    );
  });

  test("with a password is refused, without showing it", async () => {
    const opening = openTensors("http://me:secret@127.0.0.1/a", { fetch() {} });
    await expect(opening).toReject("invalid-argument", "password");
    await expect(opening).rejects.not.toThrow("secret");
  });

  test("gives 150,000 tokens and their merges in three requests", () => {
    const tokens = Array.from({ length: 150_000 }, (_, i) => `▁token${i}`);
    const bytes = ggufFile({ tokens, merges: tokens });
    return serving(
      (request, response) => sendRange(request, response, bytes),
      async (url, requests) => {
        const { metadata } = await openTensors(url);
        expect(metadata.merges.join() === tokens.join()).toBe(true);
        expect(requests.length).toBeLessThanOrEqual(3);
      },
    );
  });
});
