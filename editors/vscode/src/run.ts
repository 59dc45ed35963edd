import { spawn, type ChildProcess } from "node:child_process";
import * as path from "node:path";
import * as vscode from "vscode";
import type { Binary } from "./binary.ts";
import { settings } from "./settings.ts";

let lastTerminal: vscode.Terminal | undefined;

/** Saves a document, and runs its @main in a terminal that takes the place of the last run's. */
export async function runMain(binary: Binary, document: vscode.TextDocument): Promise<void> {
  if (!vscode.workspace.isTrusted) return;
  const file = document.isDirty || document.isUntitled ? await vscode.workspace.save(document.uri) : document.uri;
  if (!file) return;
  // Unless the user has picked an architecture, a run on a GPU is for that card's own.
  const { workspaceValue, globalValue } = settings().inspect<string>("arch") ?? {};
  const arch = workspaceValue ?? globalValue;
  const args = ["run", ...(arch ? [`--arch=${arch}`] : []), "--", path.basename(file.fsPath)];
  const pty = processTerminal(binary.command, args, path.dirname(file.fsPath));
  lastTerminal?.dispose();
  lastTerminal = vscode.window.createTerminal({ name: "irls run", iconPath: new vscode.ThemeIcon("play"), pty });
  lastTerminal.show(true);
}

// A task would do, but VS Code expands `${...}` in a task's arguments, and a file can have that in its name.
function processTerminal(command: string, args: string[], cwd: string): vscode.Pseudoterminal {
  const output = new vscode.EventEmitter<string>();
  const write = (text: string) => output.fire(text.replace(/\r?\n/g, "\r\n"));
  const remark = (text: string) => write(`\x1b[1m${text.replace(/\p{Cc}/gu, "?")}\x1b[0m\n`);
  let child: ChildProcess | undefined;
  return {
    onDidWrite: output.event,
    open() {
      remark(`irls ${args.join(" ")}`);
      child = spawn(command, args, { cwd, stdio: ["ignore", "pipe", "pipe"] });
      for (const stream of [child.stdout, child.stderr]) stream?.setEncoding("utf8").on("data", write);
      child.on("error", (error) =>
        remark(`irls cannot be run (${error.message}). Check the setting irls.server.path.`),
      );
      child.on("close", (status) => remark(status === null ? "Stopped." : `Finished with status ${status}.`));
    },
    handleInput(keys) {
      if (keys === "\x03") child?.kill("SIGINT");
    },
    close() {
      child?.kill();
    },
  };
}
