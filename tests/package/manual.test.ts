// Runs the manual's examples of the command line, which show a command and then all that it prints.

import { writeSafetensors } from "tensorspec/files";
import { installedCommand } from "../support/command";
import { tensorOf } from "../support/files";
import { blocks, filesOf, sessionIn } from "../support/manual";

const { runInShell, save } = installedCommand();

function checkpoint(bias) {
  return writeSafetensors(
    {
      weight: tensorOf(new Float32Array(1536), "bfloat16", [2, 768]),
      bias: tensorOf(bias, "bfloat16"),
    },
    { format: "pt" },
  );
}

test.each(blocks("console"))("$page, command $index", async ({ page, code }) => {
  await save({
    "model.safetensors": checkpoint([0.5, -2]),
    "tuned.safetensors": checkpoint([0.5, -2.5]),
    ...filesOf(page),
  });
  const { command, printed } = sessionIn(code);
  const { out, err } = await runInShell(command);
  expect(out + err).toBe(printed);
});
