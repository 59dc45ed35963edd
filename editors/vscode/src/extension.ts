import * as vscode from "vscode";
import { architectureItem, pickArchitecture } from "./architecture.ts";
import { exportCuda } from "./export.ts";
import { adviseOnLLVMExtension } from "./llvm.ts";
import { Panes } from "./panes/panes.ts";
import { cudaRequest, kernelIRRequest, type Subject } from "./protocol.ts";
import { runMain } from "./run.ts";
import { Server } from "./server.ts";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context.extensionPath));
  const kernelIR = new Panes(server, { scheme: "irls-kir", title: "kernel IR", request: kernelIRRequest });
  const cuda = new Panes(server, { scheme: "irls-cuda", title: "CUDA", request: cudaRequest });
  const commands = {
    "irls.exportFunction": (subject: Subject) => exportCuda(server, subject),
    "irls.export": inSource(async ({ document, selection }) =>
      exportCuda(server, server.subjectAt(document, selection.active)),
    ),
    "irls.showKernelIR": inSource((editor) => kernelIR.show(editor)),
    "irls.showCuda": inSource((editor) => cuda.show(editor)),
    "irls.runMain": inSource((editor) => runMain(server.binary, editor.document)),
    "irls.pickArchitecture": pickArchitecture,
    "irls.restartServer": () => server.restart(),
    "irls.showLog": () => server.log.show(),
  };
  context.subscriptions.push(
    server,
    kernelIR,
    cuda,
    architectureItem(server),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run)),
  );
  void server.restart();
  adviseOnLLVMExtension(context.globalState);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** Makes a command that acts on the MLIR editor whose title button was clicked, or else on the active one. */
function inSource(run: (editor: vscode.TextEditor) => Promise<void>) {
  return async (clicked?: unknown) => {
    const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
      (editor) =>
        editor?.document.languageId === "mlir" &&
        (!(clicked instanceof vscode.Uri) || editor.document.uri.toString() === clicked.toString()),
    );
    if (editor) await run(editor);
    else await vscode.window.showInformationMessage("Open an MLIR file first.");
  };
}
