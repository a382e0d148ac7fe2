import type { ExtensionContext } from "vscode";
import { startClient } from "./client.js";
import { registerExplainers } from "./explain.js";
import type { Host } from "./host.js";
import { registerViewer } from "./viewer/editor.js";

export async function activateIn(host: Host, context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    ...registerExplainers(),
    ...registerViewer(host, context.extensionUri),
  );
  context.subscriptions.push(...(await startClient(host)));
}
