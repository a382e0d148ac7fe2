import {
  AbstractMessageReader,
  AbstractMessageWriter,
  type DataCallback,
  type Disposable,
  Emitter,
  type Message,
} from "vscode-languageserver";
import type { Transports } from "../lsp/protocol.js";

class Reader extends AbstractMessageReader {
  readonly messages = new Emitter<Message>();

  listen(receive: DataCallback): Disposable {
    return this.messages.event(receive);
  }
}

class Writer extends AbstractMessageWriter {
  constructor(private readonly other: Reader) {
    super();
  }

  async write(message: Message): Promise<void> {
    this.other.messages.fire(message);
  }

  end(): void {}
}

/** The two ends of a connection within one thread. */
export function pipe(): [Transports, Transports] {
  const [near, far] = [new Reader(), new Reader()];
  return [
    { reader: near, writer: new Writer(far) },
    { reader: far, writer: new Writer(near) },
  ];
}
