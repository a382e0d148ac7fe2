// The half of the viewer that reads the checkpoint. It knows neither the DOM nor Node, so it runs in any worker.

import type { DTypeName } from "tensorspec";
import type { TensorFile } from "tensorspec/files";
import { wordsFor } from "../faults.js";
import { analyse, type Step } from "./analyse.js";
import type { Answer, Request, ServicePort } from "./messages.js";
import { open } from "./open.js";

const PAUSE_EVERY_MS = 40;

/** `openTensors` is one. */
export type Opener<Source> = (
  source: Source,
  options: { dtype: DTypeName | undefined },
) => Promise<TensorFile>;

type Reply = (answer: Answer) => void;

function pausing(signal: AbortSignal, reply: Reply): Step {
  let lastPause = performance.now();
  return async (fraction) => {
    if (performance.now() - lastPause > PAUSE_EVERY_MS) {
      reply({ kind: "progress", fraction });
      // A timer lets a newer request in.
      await new Promise((resolve) => setTimeout(resolve));
      lastPause = performance.now();
    }
    signal.throwIfAborted();
  };
}

/** Answers the requests of one viewer. */
export function serve<Source>(port: ServicePort<Source>, opener: Opener<Source>): void {
  let file: TensorFile | undefined;
  let current = new AbortController();

  async function answer(request: Request<Source>, signal: AbortSignal, reply: Reply) {
    if (request.kind === "open") {
      const found = await open((dtype) => opener(request.source, { dtype }), request.dtype);
      signal.throwIfAborted();
      file = found.file;
      reply({ kind: "opened", opened: found.opened });
    } else if (request.kind === "analyse") {
      const tensor = file?.tensors.find(({ name }) => name === request.name);
      if (!file || !tensor) throw new Error("That tensor’s file is no longer open.");
      for await (const analysis of analyse(file, tensor, pausing(signal, reply)))
        reply({ kind: "analysed", analysis });
      reply({ kind: "done" });
    }
  }

  port.listen(({ id, request }) => {
    current.abort();
    current = new AbortController();
    const reply: Reply = (answer) => port.post({ id, answer });
    answer(request, current.signal, reply).catch((error) =>
      reply({ kind: "failed", message: wordsFor(error) }),
    );
  });
}
