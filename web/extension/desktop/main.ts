import type { ExtensionContext } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { nodePlatform } from "../../lsp/node/platform.js";
import { activateIn } from "../activate.js";
import { editorFiles } from "../files.js";

export function activate(context: ExtensionContext): Promise<void> {
  const platform = nodePlatform(context.asAbsolutePath("desktop/thread.js"));
  return activateIn({ ...platform, files: editorFiles, LanguageClient }, context);
}
