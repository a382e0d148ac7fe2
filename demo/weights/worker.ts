import { TensorSpecError } from "tensorspec";
import { openTensors } from "tensorspec/files";
import { wordsFor } from "../faults.js";
import { sampleFile } from "./sample.js";
import { serve } from "./service.js";

function advised(error: unknown): never {
  if (!(error instanceof TensorSpecError && error.code === "unreadable-source")) throw error;
  throw new Error(`${wordsFor(error)} Choose all of a checkpoint’s files together.`);
}

serve<File[] | undefined>(
  {
    post: (message) => postMessage(message),
    listen: (receive) => addEventListener("message", ({ data }) => receive(data)),
  },
  (files, options) => openTensors(files ?? sampleFile(), options).catch(advised),
);
