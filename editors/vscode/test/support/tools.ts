// The programs that the tests run.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import * as path from "node:path";
import { promisify } from "node:util";

export const run = promisify(execFile);

export const extensionRoot = path.resolve(import.meta.dirname, "../..");
export const repository = path.resolve(extensionRoot, "../..");

/** `make build` makes it. */
export const irls = path.join(repository, "bin", "irls");

/** Returns where on PATH one of some programs is. */
export function find(...names: string[]): string | undefined {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

/** Returns what `irls check` prints, whatever its status. */
export async function check(source: string, ...flags: string[]): Promise<string> {
  const running = run(irls, ["check", ...flags, "-"]);
  running.child.stdin?.on("error", () => undefined).end(source); // A bad flag leaves the input unread.
  const { stdout, stderr } = await running.catch((failure: unknown) => failure as Awaited<typeof running>);
  return stdout + stderr;
}
