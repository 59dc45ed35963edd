import { execFile } from "node:child_process";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { settings } from "./settings.ts";

export interface Binary {
  /** An absolute path, or a name to look for on PATH. */
  command: string;
  bundled: boolean;
  /** Where to start it. Windows looks here for a bare name, so it is never the workspace. */
  cwd: string;
}

/** Chooses the server's binary. VS Code itself hides the setting of a workspace that is not trusted. */
export function chooseBinary(extensionPath: string): Binary {
  const setting = settings()
    .get("server.path", "")
    .replace(/^~(?=[\\/])/, homedir);
  if (setting === "") {
    const name = process.platform === "win32" ? "irls.exe" : "irls";
    return { command: path.join(extensionPath, "server", name), bundled: true, cwd: extensionPath };
  }
  // A relative path from the user's own settings must not reach into an untrusted workspace either.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const command = path.basename(setting) === setting ? setting : path.resolve(folder ?? extensionPath, setting);
  return { command, bundled: false, cwd: extensionPath };
}

/** Returns why a binary cannot be the server and what to do about it, or nothing if it can. */
export async function faultOf({ command, bundled, cwd }: Binary): Promise<string | undefined> {
  let fault = "is not irls";
  try {
    const { stdout } = await promisify(execFile)(command, ["version"], { cwd, timeout: 30_000 });
    if (stdout.startsWith("irls")) return undefined;
  } catch (error) {
    const { code } = error as { code?: string | number };
    if (typeof code === "string") fault = code === "ENOENT" ? "was not found" : `cannot be run (${code})`;
  }
  const remedy = bundled
    ? `Install the .vsix for ${process.platform}-${process.arch}, or set irls.server.path to an irls binary.`
    : "Correct the setting irls.server.path, or clear it to use the extension's own server.";
  return `The irls server cannot start: ${command} ${fault}. ${remedy}`;
}
