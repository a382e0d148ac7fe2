// Answers the core's questions about data files. The readers are asynchronous, so a question is
// noted when it is first asked, and answered in the next run.

import { TensorSpecError } from "../../base/error.js";
import type { OpenSource } from "../../files/source/source.js";
import type { Loader } from "../folders/folder.js";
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

type Open = () => Promise<OpenSource | undefined>;

async function read(open: Open, question: string): Promise<string | undefined> {
  const [kind = "", ...lines] = question.split("\n");
  const options = new Map(lines.map((line) => line.split(/=(.*)/s, 2) as [string, string]));
  try {
    const source = await open();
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
  private readonly wanted = new Map<string, () => Promise<string | undefined>>();
  private questions = 0;
  private rounds = 0;

  /** `answers` may be those of an earlier check, if no file has changed since. */
  constructor(
    private readonly pause: () => Promise<void>,
    private readonly answers = new Map<string, string | undefined>(),
  ) {}

  /** A Python literal. Undefined if there is no such file, or if it has yet to be read. */
  answer(path: string, question: string, open: Open): string | undefined {
    const key = `${path}\0${question}`;
    if (this.answers.has(key) || this.wanted.has(key)) return this.answers.get(key);
    if (this.questions === MOST_QUESTIONS || this.rounds === MOST_ROUNDS)
      return stringLiteral("is not read, since the project is over the limit of data files");
    this.questions++;
    this.wanted.set(key, () => read(open, question));
    return undefined;
  }

  async loadWanted(): Promise<boolean> {
    if (this.wanted.size === 0) return false;
    this.rounds++;
    for (const [key, load] of this.wanted) {
      await this.pause();
      this.answers.set(key, await load());
    }
    this.wanted.clear();
    return true;
  }
}
