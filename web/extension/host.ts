import type {
  BaseLanguageClient,
  LanguageClientOptions,
  MessageTransports,
} from "vscode-languageclient";
import type { Platform } from "../lsp/platform.js";

/** All that differs between the desktop and the browser. */
export interface Host extends Platform {
  LanguageClient: new (
    id: string,
    name: string,
    server: () => Promise<MessageTransports>,
    options: LanguageClientOptions,
  ) => BaseLanguageClient;
}
