// Answers the core's questions about data files. The readers are asynchronous, so a question is
// noted when it is first asked, and answered in the next run.

import { TensorSpecError } from "../../base/error.js";
import type { Folder, Loader } from "../folders/folder.js";
import { plainLiteral, stringLiteral } from "../settings/literal.js";
import { readImage } from "./image.js";
import { Literal, type Reader } from "./reader.js";
import { readTable } from "./table.js";
import { readCheckpoint, readTensors } from "./tensors.js";

const MOST_QUESTIONS = 200;
// One file's header may decide which file is read next, and each such step costs a whole run.
const MOST_ROUNDS = 8;

const READERS: Record<string, Reader> = {
  bytes: async ({ size }) => ({ length: size }),
  checkpoint: readCheckpoint,
  image: readImage,
  table: readTable,
  tensors: readTensors,
};

async function read(folder: Folder, name: string, question: string): Promise<string | undefined> {
  const [kind = "", ...lines] = question.split("\n");
  const options = new Map(lines.map((line) => line.split(/=(.*)/s, 2) as [string, string]));
  try {
    const source = await folder.open(name);
    const answer = source && (await READERS[kind]?.(source, options));
    if (answer instanceof Literal) return answer.text;
    return answer === undefined ? undefined : plainLiteral(answer);
  } catch (error) {
    if (!(error instanceof TensorSpecError)) throw error;
    const [problem = ""] = error.message.split("\n");
    return stringLiteral(`cannot be read. ${problem.replace(/\.$/, "")}`);
  }
}

export class Headers implements Loader {
  private readonly answers = new Map<Folder, Map<string, string | undefined>>();
  private readonly wanted: (() => Promise<unknown>)[] = [];
  private questions = 0;
  private rounds = 0;

  constructor(private readonly pause: () => Promise<void>) {}

  /** A Python literal. Undefined if there is no such file, or if it has yet to be read. */
  answer(folder: Folder, name: string, question: string): string | undefined {
    const known = this.answers.get(folder) ?? new Map<string, string | undefined>();
    this.answers.set(folder, known);
    const key = `${name}\0${question}`;
    if (known.has(key)) return known.get(key);
    if (this.questions === MOST_QUESTIONS || this.rounds === MOST_ROUNDS)
      return stringLiteral("is not read, since the project is over the limit of data files");
    this.questions++;
    known.set(key, undefined);
    this.wanted.push(async () => known.set(key, await read(folder, name, question)));
    return undefined;
  }

  async loadWanted(): Promise<boolean> {
    const loads = this.wanted.splice(0);
    if (loads.length === 0) return false;
    this.rounds++;
    for (const load of loads) {
      await this.pause();
      await load();
    }
    return true;
  }
}
