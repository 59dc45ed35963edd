import * as vscode from "vscode";
import { command, tell } from "./messages.ts";

const llvmExtension = "llvm-vs-code-extensions.vscode-mlir";
const dismissed = "llvmAdviceDismissed";

/** Says how to avoid doubled diagnostics, if LLVM's MLIR extension is enabled too. */
export function adviseOnLLVMExtension(memory: vscode.Memento): void {
  if (!vscode.extensions.getExtension(llvmExtension) || memory.get(dismissed)) return;
  tell(
    "information",
    "LLVM's MLIR extension checks .mlir files too, so errors may appear twice. " +
      "To see each once, open its page and choose Disable (Workspace).",
    {
      "Open Its Page": command("extension.open", llvmExtension),
      "Don't Show Again": () => memory.update(dismissed, true),
    },
  );
}
