import * as vscode from "vscode";

export const settings = () => vscode.workspace.getConfiguration("irls");

export const architecture = () => settings().get("arch", "");

/** The settings that are the server's. It would complain of the others. */
export function serverSettings() {
  const all = settings();
  return { arch: architecture(), hints: all.get<object>("hints"), warnings: all.get<object>("warnings") };
}
