// Reading much from a server: few requests, and patience with those that fail.

import { once } from "node:events";
import {
  dequantized,
  openSafetensors,
  openTensors,
  writeNpy,
  writeSafetensors,
} from "tensorspec/files";
import { bytesOfBlob, entry, safetensorsFile, tensorOf, zipFile } from "../support/files";
import { sendRange, serving } from "../support/server";

const LENGTH = 13 * 2 ** 20;
const data = Buffer.from(Uint32Array.from({ length: LENGTH / 4 }, (_, i) => i).buffer);
const large = safetensorsFile({ x: entry("U8", [LENGTH], 0, LENGTH) }, data);
const small = safetensorsFile({ x: entry("U8", [2], 0, 2) }, [3, 4]);
const plainly = (request, response) => sendRange(request, response, large);
const startOf = ({ headers }) => Number(/\d+/.exec(headers.range)[0]);

async function expectWhole(file, name = "x") {
  const pieces = [];
  for await (const chunk of file.chunks(name)) pieces.push(chunk.data);
  expect(Buffer.concat(pieces).equals(data)).toBe(true);
}

describe("one request brings all the chunks of", () => {
  test("a tensor", () =>
    serving(plainly, async (url, requests) => {
      await expectWhole(await openTensors(url));
      expect(requests).toHaveLength(2);
    }));

  test("a member of an npz", async () => {
    const npy = await bytesOfBlob(writeNpy({ data, dtype: "uint8", shape: [LENGTH] }));
    const archive = zipFile([{ name: "x.npy", data: npy }]);
    const serve = (request, response) => sendRange(request, response, archive);
    await serving(serve, async (url, requests) => {
      const file = await openTensors(url);
      requests.length = 0;
      await expectWhole(file);
      expect(requests).toHaveLength(1);
    });
  });

  test("a weight's codes", async () => {
    const bytes = await bytesOfBlob(
      writeSafetensors({
        w: { data, dtype: "float8_e4m3fn", shape: [LENGTH / 1024, 1024] },
        w_scale: tensorOf(Array(104 * 8).fill(2), "float32", [104, 8]),
      }),
    );
    const serve = (request, response) =>
      sendRange(request, response, request.url === "/a" && bytes);
    await serving(serve, async (url, requests) => {
      const file = await dequantized(await openTensors(`${url}/a`));
      requests.length = 0;
      expect((await file.read("w", { as: "bfloat16" })).data).toHaveLength(LENGTH);
      expect(requests).toHaveLength(1);
    });
  });
});

test("a caller who stops early ends the request", () => {
  let closed;
  const serve = (request, response, count) => {
    if (count === 1) return plainly(request, response);
    closed = once(response, "close");
    response.writeHead(206).write(data.subarray(0, 5 * 2 ** 20));
  };
  return serving(serve, async (url) => {
    for await (const chunk of (await openTensors(url)).chunks("x")) if (chunk) break;
    await expect(closed).resolves.toEqual([]);
  });
});

test("a range that drops again and again goes on from where it stopped", () => {
  const PIECE = 1_500_000;
  const serve = (request, response, count) => {
    const start = startOf(request);
    if (count === 1 || start + PIECE >= large.length) return plainly(request, response);
    // It ends the socket and does not reset it, so that every byte that was written arrives.
    response
      .writeHead(206, { "content-length": large.length - start })
      .write(large.subarray(start, start + PIECE), () => response.socket.end());
  };
  return serving(serve, async (url, requests) => {
    await expectWhole(await openTensors(url));
    const starts = requests.map(startOf);
    expect(starts.length).toBeGreaterThan(9);
    expect(starts.filter((start, i) => start <= starts[i - 1])).toEqual([]);
  });
});

describe("a redirect to another origin", () => {
  /** The storage takes each signature for so many requests. */
  function behindHub(lifetime, use) {
    const uses = new Map();
    const storage = (request, response) => {
      uses.set(request.url, (uses.get(request.url) ?? 0) + 1);
      return uses.get(request.url) > lifetime
        ? response.writeHead(403).end()
        : plainly(request, response);
    };
    return serving(storage, (target, atStorage) =>
      serving(
        (_, response, count) =>
          response.writeHead(302, { location: `${target}/?s=${count}` }).end(),
        (url, atHub) => use(url, atHub, atStorage),
      ),
    );
  }
  const readEnds = async (file, times) => {
    for (let i = 0; i < times; i++)
      expect([...(await file.read("x", { rows: [LENGTH - 4, LENGTH] })).data]).toEqual([
        ...data.subarray(-4),
      ]);
  };
  const tokensIn = (requests) => [...new Set(requests.map(({ headers }) => headers.authorization))];

  test.each([
    [Infinity, 1],
    [3, 2],
  ])("that lasts for %d requests is asked for %d times", (lifetime, asked) =>
    behindHub(lifetime, async (url, atHub, atStorage) => {
      await readEnds(await openTensors(url, { token: "t" }), 5);
      expect([atHub.length, tokensIn(atHub), tokensIn(atStorage)]).toEqual([
        asked,
        ["Bearer t"],
        [undefined],
      ]);
    }),
  );

  test("never gets what the caller's fetch adds", () =>
    behindHub(Infinity, async (url, _, atStorage) => {
      const adding = (url, init) =>
        fetch(url, { ...init, headers: { ...init.headers, authorization: "t" } });
      await readEnds(await openTensors(url, { fetch: adding }), 2);
      expect(tokensIn(atStorage)).toEqual([undefined]);
    }));
});

describe("a busy server", () => {
  async function waitsFor(status, headers, times = 1) {
    jest.useFakeTimers({ doNotFake: ["queueMicrotask"], now: Date.UTC(2030, 0, 1) });
    const [asked, shown] = [[], []];
    const busy = async () =>
      asked.push(Date.now()) <= times
        ? new Response(null, { status, headers })
        : new Response(small);
    const options = { fetch: busy, onWait: (seconds) => shown.push(seconds) };
    const opening = openTensors("http://127.0.0.1/a", options).catch((error) => error);
    await jest.runAllTimersAsync();
    jest.useRealTimers();
    return { result: await opening, shown, waited: (asked.at(-1) - asked[0]) / 1000 };
  }

  test.each([
    [429, { "retry-after": "120" }, 120],
    [503, { "retry-after": "Tue, 01 Jan 2030 00:01:00 GMT" }, 60],
    [
      503,
      { "retry-after": "Sat, 01 Jan 2000 00:00:45 GMT", date: "Sat, 01 Jan 2000 00:00:00 GMT" },
      45,
    ],
    [429, { ratelimit: '"api";r=7;t=250, "resolvers";r=0;t=43' }, 43],
    [429, { ratelimit: "limit=100, remaining=0, reset=50" }, 50],
    [429, { "retry-after": "5", ratelimit: '"a";r=0;t=43' }, 5],
  ])("that answers %d with %j is waited for", async (status, headers, seconds) => {
    const { result, shown, waited } = await waitsFor(status, headers);
    expect([result.format, shown, waited]).toEqual(["safetensors", [seconds], seconds]);
  });

  test.each([
    [408, {}],
    [500, { ratelimit: '"resolvers";r=2999;t=280' }],
  ])("that answers %d with %j is soon asked again", async (status, headers) => {
    expect(await waitsFor(status, headers)).toMatchObject({
      result: { format: "safetensors" },
      waited: 0.1,
    });
  });

  test.each([
    ["86400", 0],
    ["1", 10],
  ])("that keeps asking for %s seconds is given up on", async (seconds, waited) => {
    expect(await waitsFor(429, { "retry-after": seconds }, Infinity)).toMatchObject({
      result: {
        code: "unreadable-source",
        cause: 429,
        message: expect.stringContaining(`wait of ${seconds} `),
      },
      waited,
    });
  });
});

test("a small file opens from a server with no ranges, in one request", () =>
  serving(
    (_, response) => response.end(large),
    async (url, requests) => {
      await expectWhole(await openTensors(url));
      expect(requests).toHaveLength(1);
    },
  ));

test.each([openTensors, openSafetensors])("%p takes a Response", async (open) => {
  expect([...(await (await open(new Response(small))).read("x")).data]).toEqual([3, 4]);
  await expect(open(new Response(small, { status: 404 }))).toReject("unreadable-source", "404");
});

test("a token that is no header's value is refused, and not shown", async () => {
  const opening = openTensors("http://127.0.0.1/a", { token: "secret\nmore" });
  await expect(opening).toReject("invalid-argument", "token");
  await expect(opening).rejects.not.toThrow("secret");
});
