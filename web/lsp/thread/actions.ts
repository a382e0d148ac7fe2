import type { Fix } from "tensorspec/check";
import { type CodeAction, CodeActionKind, TextEdit } from "vscode-languageserver";
import { ignoreCommentFor } from "#editor";
import type { OwnDiagnostic, Snapshot } from "../protocol.js";
import { addressOf, type Places } from "./places.js";

const quickFix = (
  title: string,
  diagnostic: OwnDiagnostic,
  uri: string,
  edit: TextEdit,
): CodeAction => ({
  title,
  kind: CodeActionKind.QuickFix,
  diagnostics: [diagnostic],
  edit: { changes: { [uri]: [edit] } },
});

/** `asking` is the document in which the user asked. */
export function fixAction(
  { span, text, description }: Fix,
  diagnostic: OwnDiagnostic,
  asking: string,
  places: Places,
): CodeAction | undefined {
  if (!places.hasRange(span)) return undefined;
  const { uri, range } = places.locate(span);
  const title = uri === asking ? description : `In ${addressOf(span)}: ${description}`;
  return { ...quickFix(title, diagnostic, uri, TextEdit.replace(range, text)), isPreferred: true };
}

export function ignoreAction(
  diagnostic: OwnDiagnostic,
  uri: string,
  { files }: Snapshot,
): CodeAction | undefined {
  const { data, range } = diagnostic;
  // The code could not run, and would look as if it could.
  if (data?.code === "syntax") return undefined;
  const part = files.flatMap(({ parts }) => parts).find((each) => each.uri === uri);
  const comment =
    data && part && ignoreCommentFor(part.text, [range.start.line, range.end.line], data.code);
  if (!comment) return undefined;
  const { text, ...position } = comment;
  const title = `Ignore ${data.code} on this line`;
  return quickFix(title, diagnostic, uri, TextEdit.insert(position, text));
}
