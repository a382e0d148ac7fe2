import { execFileSync } from "node:child_process";
import { checkProject } from "tensorspec/project";
import { Editor } from "../support/editor";
import { duration, race } from "./measure";
import { COMMAND, generatedProject, inFolder } from "./projects";

const EDITS = 2000;
const STRETCH = 250;
const FILE = "blocks/block20.py";

const megabytesOf = ({ pid }) =>
  Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", pid])) / 1000);

/** From sending the edit to having hints that show it. */
async function timeEdit(server, i) {
  const start = performance.now();
  server.replace(FILE, `ones(${i}, `, `ones(${i + 1}, `);
  const hints = await server.hints(FILE);
  const time = performance.now() - start;
  if (!Object.values(hints).includes(`float32[${i + 1}, 8, 16, 64]`))
    throw new Error("The hints are stale.");
  return time;
}

export async function editor() {
  console.log("\nThe language server: edits to a block that a script of a 50-file project calls");
  const files = generatedProject();
  files[FILE] = files[FILE].replace(
    "return x +",
    "copies = torch.ones(1, *x.shape)\n        return x +",
  );
  await inFolder(files, async (folder) => {
    const { whole } = await race({ whole: () => checkProject(folder) }, 3);
    const start = performance.now();
    const server = new Editor(folder, [process.execPath, COMMAND, "lsp"]);
    await server.initialize();
    server.open(FILE);
    await server.hints(FILE);
    console.log(
      `From starting the server to the first hints: ${Math.round(performance.now() - start)} ms`,
    );
    for (let done = 0; done < EDITS; done += STRETCH) {
      const times = [];
      for (let i = done + 1; i <= done + STRETCH; i++) {
        times.push(await timeEdit(server, i));
        // A user also hovers, saves, and pauses for long enough that everything is checked.
        if (i % 25 !== 0) continue;
        await server.hover(FILE, "copies");
        server.tell("textDocument/didSave", { textDocument: { uri: server.uriOf(FILE) } });
        await new Promise((resolve) => setTimeout(resolve, 500));
      }
      times.sort((a, b) => a - b);
      const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * STRETCH)]);
      console.log(
        `Edits ${done + 1} to ${done + STRETCH}: median ${duration(median)} (${(whole / median).toFixed(1)}× checkProject),`,
        `95% within ${duration(slow)}; ${megabytesOf(server.process)} MB`,
      );
    }
    await server.quit();
  });
}
