import * as vscode from "vscode";

export const isAt = (document: vscode.TextDocument, uri: vscode.Uri) => document.uri.toString() === uri.toString();

export const documentAt = (uri: vscode.Uri) => vscode.workspace.textDocuments.find((document) => isAt(document, uri));

/** Returns the visible editors of a document, the active one first. */
export function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  const { activeTextEditor: active, visibleTextEditors: visible } = vscode.window;
  const isActive = (editor: vscode.TextEditor) => Number(editor === active);
  return visible.filter((editor) => isAt(editor.document, uri)).sort((a, b) => isActive(b) - isActive(a));
}

/** Returns the column in which generated code does not cover its source. */
export function besideSource(generated: vscode.Uri): vscode.ViewColumn {
  const inSource = vscode.window.activeTextEditor?.document.languageId === "mlir";
  return editorsOf(generated)[0]?.viewColumn ?? (inSource ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
}
