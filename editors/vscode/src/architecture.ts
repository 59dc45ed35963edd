import * as vscode from "vscode";
import manifest from "../package.json" with { type: "json" };
import type { Server } from "./server.ts";
import { architecture, settings } from "./settings.ts";

const known = manifest.contributes.configuration.properties["irls.arch"];
const ourLanguages = manifest.contributes.languages.map(({ id }) => id);

/** Shows the target architecture in the status bar, or that the server is not there to use it. */
export function architectureItem(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("architecture", vscode.StatusBarAlignment.Right, 100);
  item.name = "irls Target Architecture";
  const update = () => {
    const stopped = server.state === "stopped";
    const icon = server.state === "starting" ? "$(loading~spin)" : "$(chip)";
    item.text = stopped ? "$(error) irls stopped" : `${icon} ${architecture()}`;
    item.tooltip = stopped ? "Restart the irls server" : "Pick the GPU architecture that irls compiles for";
    item.command = stopped ? "irls.restartServer" : "irls.pickArchitecture";
    item.backgroundColor = stopped ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    if (vscode.window.visibleTextEditors.some(({ document }) => ourLanguages.includes(document.languageId)))
      item.show();
    else item.hide();
  };
  update();
  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.workspace.onDidOpenTextDocument(update), // A change of language is reported as an opening.
  );
}

export function pickArchitecture(): void {
  const picker = vscode.window.createQuickPick();
  picker.placeholder = "The GPU architecture for hover, hints, the panes and export";
  picker.matchOnDescription = true;
  picker.items = known.enum.map((label, i) => ({ label, description: known.enumDescriptions[i] }));
  picker.activeItems = picker.items.filter(({ label }) => label === architecture());
  picker.onDidHide(() => picker.dispose());
  picker.onDidAccept(() => {
    const [picked] = picker.selectedItems;
    if (!picked) return;
    picker.hide();
    // The workspace's value would hide a new one in the user's settings.
    const inWorkspace = settings().inspect("arch")?.workspaceValue !== undefined;
    const { Workspace, Global } = vscode.ConfigurationTarget;
    void settings().update("arch", picked.label, inWorkspace ? Workspace : Global);
  });
  picker.show();
}
