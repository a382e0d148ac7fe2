import { once } from "node:events";
import { installedServer, isEmpty } from "../../support/language-server";

const start = installedServer();

/** Runs some code in the checking thread, with `port` as its end of the connection. */
const inThread = (code) => ({
  env: {
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(
      `import { parentPort as port } from "node:worker_threads"; if (port) { ${code} }`,
    ).replaceAll("'", "%27")}`,
  },
});

test.each([[[]], [["--stdio"]]])(
  "it ends with 0 after a shutdown, with the arguments %j",
  async (args) => {
    const editor = await start({}, { args });
    expect(await editor.quit()).toBe(0);
  },
);

test("it ends when the editor goes away", async () => {
  const editor = await start({ "a.py": "x = np.ones(2)" });
  editor.open("a.py");
  await editor.hints("a.py");
  editor.process.stdin.end();
  expect(await once(editor.process, "close")).toEqual([1, null]);
});

test("a newer edit cancels a check that is under way, and the server answers meanwhile", async () => {
  // The old check is held inside the core, at its look for a cancellation, until it sees one.
  const editor = await start(
    { "a.py": "x = np.ones(2)" },
    inThread(`
      const { load } = Atomics;
      const held = new WeakSet();
      const on = port.on.bind(port);
      port.on = (event, listener) => on(event, (message) => {
        if (JSON.stringify(message ?? "").includes("HOLD")) held.add(message.$cancellationData);
        listener(message);
      });
      Atomics.load = (flag, index) => {
        if (held.has(flag.buffer) && /ask_wrapper/.test(new Error().stack)) {
          process.getBuiltinModule("fs").writeSync(2, "held");
          while (load(flag, index) === 0) Atomics.wait(flag, index, 0, 5);
        }
        return load(flag, index);
      };`),
  );
  editor.open("a.py");
  await editor.hints("a.py");
  editor.replace("a.py", "2)", "3)  # HOLD");
  await once(editor.process.stderr, "data");
  await expect(editor.ask("no/suchMethod", {})).rejects.toMatchObject({ code: -32601 });
  editor.replace("a.py", "3)  # HOLD", "4)");
  expect(await editor.hints("a.py")).toEqual({ 1: "float64[4]" });
  expect(editor.history.map(({ version }) => version)).toEqual([1, 3]);
});

test.each([
  { why: "dies", fault: "process.exit(3)" },
  { why: "throws outside any request", fault: "throw new Error('boom')" },
])(
  "if the thread $why, the file is marked as unchecked, and the next edit works",
  async ({ fault }) => {
    const editor = await start(
      {},
      inThread(`
      const on = port.on.bind(port);
      port.on = (event, listener) => on(event, (message) => {
        if (JSON.stringify(message ?? "").includes("BOOM")) { ${fault} }
        listener(message);
      });`),
    );
    editor.open("a.py", "x = np.ones(2)  # BOOM");
    expect(await editor.diagnostics("a.py")).toMatchObject([{ code: "unchecked" }]);
    expect(editor.logs.join()).toContain("The checker stopped");
    editor.replace("a.py", "BOOM", "fine");
    await editor.diagnostics("a.py", isEmpty);
    expect(await editor.hints("a.py")).toEqual({ 1: "float64[2]" });
  },
);

test("bad messages and bad text leave it working", async () => {
  const editor = await start({});
  editor.process.stdin.write("Content-Length: 5\r\n\r\n{oops");
  editor.tell("textDocument/didOpen", {});
  editor.tell("workspace/didChangeConfiguration", { settings: null });
  await expect(editor.ask("textDocument/hover", {})).rejects.toBeDefined();
  editor.open("long.py", "#".repeat(2e6));
  expect(await editor.diagnostics("long.py")).toMatchObject([{ code: "limit-exceeded" }]);
  editor.open("a.py", "x = np.ones(2)  # \ud800\0");
  expect(await editor.hints("a.py")).toEqual({ 1: "float64[2]" });
});
