import { formatShape } from "tensorspec";
import { explainError } from "tensorspec/check";
import {
  commands,
  type Diagnostic,
  type Disposable,
  env,
  languages,
  window,
  workspace,
} from "vscode";
import { Utils } from "vscode-uri";

function aboutMessage(text: string): string[] | undefined {
  const answer = explainError(text);
  if (!answer) return undefined;
  const { explanation, shapes, fixes } = answer;
  return [
    explanation,
    ...(shapes.length > 0 ? ["", `Shapes: ${shapes.map(formatShape).join(" and ")}`] : []),
    ...(fixes.length > 0 ? ["", "What to do:"] : []),
    ...fixes.map(({ description }, i) => `${i + 1}. ${description}`),
  ];
}

async function aboutDiagnostic({
  message,
  relatedInformation = [],
}: Diagnostic): Promise<string[]> {
  const lines = [message];
  for (const { location, message: remark } of relatedInformation) {
    const { line } = location.range.start;
    const document = await workspace.openTextDocument(location.uri);
    const place = `${Utils.basename(location.uri)}:${line + 1}`;
    lines.push("", `${place}: ${remark}`, `    ${document.lineAt(line).text.trim()}`);
  }
  return lines;
}

/** The traceback under the notebook's cell that is in focus. */
function cellError(): string {
  const editor = window.activeNotebookEditor;
  const item = editor?.notebook
    .cellAt(editor.selection.start)
    .outputs.flatMap(({ items }) => items)
    .find(({ mime }) => mime === "application/vnd.code.notebook.error");
  const error: Partial<Error> = item ? JSON.parse(new TextDecoder().decode(item.data)) : {};
  return error.stack || error.message || "";
}

/** Selected text comes first, then one of our own findings that the selection touches. */
async function aboutEditor(): Promise<string[] | undefined> {
  const editor = window.activeTextEditor;
  const finding =
    editor &&
    languages
      .getDiagnostics(editor.document.uri)
      .find(({ source, range }) => source === "tensorspec" && range.intersection(editor.selection));
  return (
    aboutMessage(editor?.document.getText(editor.selection) ?? "") ??
    (finding ? aboutDiagnostic(finding) : aboutMessage(cellError()))
  );
}

/** The editor gives a terminal's selection only through the clipboard. */
async function aboutTerminal(): Promise<string[] | undefined> {
  const before = await env.clipboard.readText();
  await env.clipboard.writeText("");
  await commands.executeCommand("workbench.action.terminal.copySelection");
  const text = await env.clipboard.readText();
  await env.clipboard.writeText(before);
  return aboutMessage(text);
}

export function registerExplainers(): Disposable[] {
  const output = window.createOutputChannel("tensorspec: Explanation");
  const show = (lines: string[] | undefined) => {
    if (!lines) {
      void window.showInformationMessage(
        "No shape or dtype error was recognized. Select the error's message, or its whole traceback.",
      );
      return;
    }
    output.replace(`${lines.join("\n")}\n`);
    output.show(true);
  };
  return [
    output,
    commands.registerCommand("tensorspec.explain", async () => show(await aboutEditor())),
    commands.registerCommand("tensorspec.explainInTerminal", async () =>
      show(await aboutTerminal()),
    ),
  ];
}
