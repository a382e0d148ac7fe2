import {
  CancellationReceiverStrategy,
  CancellationSenderStrategy,
  type CancellationToken,
  createMessageConnection,
  type MessageConnection,
  type RequestType,
  SharedArraySenderStrategy,
} from "vscode-languageserver";
import type { Platform } from "./platform.js";
import { LIST, READ, STALE } from "./protocol.js";

/** A busy thread reads no messages, but it can see shared memory. Not every browser has that. */
const cancellation = () => ({
  receiver: CancellationReceiverStrategy.Message,
  sender:
    typeof SharedArrayBuffer === "function"
      ? new SharedArraySenderStrategy()
      : CancellationSenderStrategy.Message,
});

/** The thread that checks. It starts at the first request, and again after it has died. */
export class Checker {
  private connection: MessageConnection | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly listener: { onStale(root: string): void; onDeath(reason: string): void },
  ) {}

  async ask<Params extends object, Result>(
    type: RequestType<Params, Result, void>,
    params: Params,
    token: CancellationToken,
  ): Promise<Result> {
    this.connection ??= this.start();
    return this.connection.sendRequest(type.method, params, token);
  }

  forget(root: string): void {
    void this.connection?.sendNotification(STALE, { root });
  }

  /** Its open requests are rejected. */
  stop(): void {
    this.connection?.dispose();
    this.connection = undefined;
  }

  private start(): MessageConnection {
    const { platform, listener } = this;
    const thread = platform.startThread((reason) => {
      if (this.connection !== connection) return;
      listener.onDeath(reason);
      this.stop();
    });
    const connection = createMessageConnection(thread.reader, thread.writer, undefined, {
      cancellationStrategy: cancellation(),
    });
    connection.onNotification(STALE, ({ root }) => listener.onStale(root));
    connection.onRequest(LIST, ({ uri }) => platform.files?.list(uri) ?? null);
    connection.onRequest(
      READ,
      ({ uri, mostBytes }) => platform.files?.read(uri, mostBytes) ?? null,
    );
    connection.onDispose(() => thread.stop());
    connection.listen();
    return connection;
  }
}
