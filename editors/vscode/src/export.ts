import * as path from "node:path";
import * as vscode from "vscode";
import { ExecuteCommandRequest, LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { documentAt } from "./editors.ts";
import { command, reasonOf, tell, type Choices } from "./messages.ts";
import { exportCommand, type Subject } from "./protocol.ts";
import type { Server } from "./server.ts";

/** Has the server write a .cu file, which the server then asks us to show. */
export async function exportCuda(server: Server, subject: Subject | Promise<Subject>): Promise<void> {
  try {
    const params = { command: exportCommand, arguments: [await subject] };
    const written = (await server.request(ExecuteCommandRequest.type, params)) as { uri: string };
    warnOfUnsavedEdits(vscode.Uri.parse(written.uri));
  } catch (error) {
    if (error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled) return;
    const choices: Choices = server.state === "stopped" ? { Restart: () => server.restart() } : {};
    tell("error", `Cannot export CUDA: ${reasonOf(error)}`, choices);
  }
}

// The server spares a file that was edited on disk. Unsaved edits stay in the editor, and there they hide the export.
function warnOfUnsavedEdits(uri: vscode.Uri): void {
  if (!documentAt(uri)?.isDirty) return;
  tell("warning", `${path.basename(uri.fsPath)} still shows your unsaved edits. The new export is the file on disk.`, {
    Compare: command("workbench.files.action.compareWithSaved", uri),
  });
}
