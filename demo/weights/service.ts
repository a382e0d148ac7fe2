// The half of the viewer that reads the checkpoint. It knows neither the DOM nor Node, so it runs in any worker.

import type { DTypeName } from "tensorspec";
import type { TensorFile } from "tensorspec/files";
import { analyse } from "./analyse.js";
import { describeFailure } from "./failures.js";
import type { Answer, Request, ServicePort } from "./messages.js";
import { open } from "./open.js";
import { pausing } from "./pausing.js";

/** `openTensors` is one. */
export type Opener<Source> = (
  source: Source,
  options: { dtype: DTypeName | undefined },
) => Promise<TensorFile>;

type Reply = (answer: Answer) => void;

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
      const step = pausing(signal, (fraction) => reply({ kind: "progress", fraction }));
      for await (const analysis of analyse(file, tensor, step))
        reply({ kind: "analysed", analysis });
      reply({ kind: "done" });
    }
  }

  port.listen(({ id, request }) => {
    current.abort();
    current = new AbortController();
    const reply: Reply = (answer) => port.post({ id, answer });
    answer(request, current.signal, reply).catch((error) =>
      reply({ kind: "failed", message: describeFailure(error) }),
    );
  });
}
