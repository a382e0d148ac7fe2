// A graph's initializers and nodes, with those of the graphs inside it.

import { TensorSpecError } from "../../base/error.js";
import type { OnnxNode } from "../../schemes/onnx/node.js";
import { MAX_NESTING } from "../../tables.generated.js";
import { twoTensorsCalled } from "../invalid.js";
import type { Entry } from "../tensor-file.js";
import type { Message } from "./message.js";
import { ATTRIBUTE, GRAPH, NODE, TENSOR } from "./schema.js";
import { type OpenBeside, sparseEntry, tensorEntry } from "./tensor.js";

/** Among its inputs, an initializer goes by its entry's name. */
interface Node extends OnnxNode {
  /** For a Constant. */
  constant?(): Promise<Entry>;
}

export class Graph {
  readonly entries = new Map<string, Entry>();
  readonly nodes: Node[] = [];
  listsConstants = false;

  constructor(private readonly openBeside: OpenBeside) {}

  /** `renamed` has the outer graphs' initializers whose entries have another name. */
  async add(graph: Message, renamed = new Map<string, string>(), depth = 0): Promise<void> {
    if (depth >= MAX_NESTING)
      throw new TensorSpecError(
        "limit-exceeded",
        `The graphs nest past the limit of ${MAX_NESTING} levels.`,
      );
    const own = new Map<string, string>();
    for await (const tensor of graph.messages(GRAPH.initializers)) {
      const written = await tensor.text(TENSOR.name);
      // Two branches of an If may each have their own of one name.
      const name =
        depth > 0 && this.entries.has(written) ? `${written}#${this.entries.size}` : written;
      if (name !== written) own.set(written, name);
      this.keep(await tensorEntry(name, tensor, this.openBeside));
    }
    for await (const tensor of graph.messages(GRAPH.sparseInitializers))
      this.keep(await sparseEntry(tensor));
    const names = own.size > 0 ? new Map([...renamed, ...own]) : renamed;
    for await (const node of graph.messages(GRAPH.nodes)) await this.addNode(node, names, depth);
  }

  /** Some exporters write every weight as a Constant node. */
  async listConstantsIfAlone(): Promise<void> {
    this.listsConstants = this.entries.size === 0;
    if (this.listsConstants)
      for (const entry of (await this.constants()).values()) this.keep(entry);
  }

  /** The values of Constant nodes, by names that no initializer has. */
  async constants(): Promise<Map<string, Entry>> {
    const constants = new Map<string, Entry>();
    for (const node of this.nodes) {
      const entry = await node.constant?.();
      if (!entry || this.entries.has(entry.name)) continue;
      const name = constants.has(entry.name) ? `${entry.name}#${constants.size}` : entry.name;
      constants.set(name, { ...entry, name });
    }
    return constants;
  }

  private keep(entry: Entry): void {
    if (this.entries.has(entry.name)) throw twoTensorsCalled(entry.name);
    this.entries.set(entry.name, entry);
  }

  private async addNode(node: Message, renamed: Map<string, string>, depth: number): Promise<void> {
    const operator = await node.text(NODE.operator);
    const inputs = (await node.texts(NODE.inputs)).map((name) => renamed.get(name) ?? name);
    const outputs = await node.texts(NODE.outputs);
    const integers = new Map<string, number>();
    let constant: Node["constant"];
    for await (const attribute of node.messages(NODE.attributes)) {
      const integer = attribute.integer(ATTRIBUTE.integer);
      if (integer !== undefined) integers.set(await attribute.text(ATTRIBUTE.name), integer);
      const tensor = operator === "Constant" && (await attribute.message(ATTRIBUTE.tensor));
      if (tensor) constant = () => tensorEntry(outputs[0] ?? "", tensor, this.openBeside);
      for (const number of [ATTRIBUTE.graph, ATTRIBUTE.graphs])
        for await (const inner of attribute.messages(number))
          await this.add(inner, renamed, depth + 1);
    }
    this.nodes.push({ operator, inputs, integers, constant });
  }
}
