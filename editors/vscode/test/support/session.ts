// A real VS Code for a suite: code-server on loopback, with the packaged extension, in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { chromium } from "playwright-core";
import { eventually, patience } from "./eventually.ts";
import { extensionRoot, find, irls, run } from "./tools.ts";
import { keybindings, Workbench } from "./workbench.ts";

const codeServer = find("code-server");
const browser = find("chromium", "chromium-browser", "google-chrome");

/** Why a suite that needs VS Code is skipped, if it is. Under CI it runs, and fails. */
export const skip =
  !(codeServer && browser) && !process.env.CI && "code-server or Chromium is missing; see make judges";

const quiet = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.activityBar.location": "hidden",
  "workbench.editor.untitled.labelFormat": "name",
  "workbench.editor.languageDetection": false,
  "workbench.editor.alwaysShowEditorActions": true,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "extensions.ignoreRecommendations": true,
  "extensions.autoCheckUpdates": false,
  "security.workspace.trust.startupPrompt": "never",
  "files.autoSave": "off",
  "breadcrumbs.enabled": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "editor.parameterHints.enabled": false,
  "terminal.integrated.gpuAcceleration": "off", // so that its text is in the page
};

export interface Options {
  settings: Record<string, unknown>;
  /** Sets up the workspace, and returns any more .vsix files to install. */
  prepare?: (folder: string, scratch: string) => Promise<string[]>;
}

export class Session {
  private readonly cleanups: (() => Promise<unknown>)[] = [];

  async start({ settings, prepare }: Options): Promise<Workbench> {
    assert.ok(codeServer && browser, "code-server or Chromium is not on PATH");
    const scratch = await fs.mkdtemp(path.join(tmpdir(), "irls-vscode-"));
    this.cleanups.push(() => fs.rm(scratch, { recursive: true, maxRetries: 10 }));
    const folder = path.join(scratch, "my modèls");
    await writeJSON(path.join(scratch, "data/User/settings.json"), { ...quiet, ...settings });
    await writeJSON(path.join(scratch, "data/User/keybindings.json"), keybindings);
    await fs.mkdir(folder);

    const vsix = path.join(scratch, "irls.vsix");
    await run(process.execPath, [path.join(extensionRoot, "scripts/package.ts"), "--server", irls, "--out", vsix]);
    const address = await this.serve(codeServer, scratch, [vsix, ...((await prepare?.(folder, scratch)) ?? [])]);

    const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
    const chrome = await chromium.launch({
      executablePath: browser,
      args: [...args, "--disable-gpu", "--disable-lcd-text"],
    });
    this.cleanups.push(() => chrome.close());
    const page = await chrome.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(patience);
    await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
    await page.locator(".explorer-folders-view").waitFor();
    return new Workbench(page, folder);
  }

  async stop(): Promise<void> {
    for (const cleanUp of this.cleanups.reverse()) await cleanUp();
  }

  /** Installs extensions into a new code-server, starts it on a free port and returns its address. */
  private async serve(program: string, scratch: string, extensions: string[]): Promise<string> {
    const env = { PATH: process.env.PATH, HOME: scratch, LANG: "C.UTF-8", EXTENSIONS_GALLERY: "{}" };
    const places = Object.entries({ config: "config.yaml", "user-data-dir": "data", "extensions-dir": "extensions" });
    const common = places.map(([flag, name]) => `--${flag}=${path.join(scratch, name)}`);
    await run(program, [...common, ...extensions.map((vsix) => `--install-extension=${vsix}`)], { env });

    const flags = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check"];
    const server = spawn(program, [...common, ...flags], { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    const closed = once(server, "close");
    const kill = () => server.pid && server.exitCode === null && process.kill(-server.pid, "SIGKILL");
    process.once("exit", kill); // Playwright turns an interrupt into an exit.
    this.cleanups.push(async () => {
      process.off("exit", kill);
      kill();
      await closed;
    });
    let log = "";
    for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (log += String(text)));
    return eventually(() => /listening on (http:\S+)/.exec(log)?.[1] ?? assert.fail(log));
  }
}

export async function writeJSON(file: string, value: unknown): Promise<void> {
  await fs.mkdir(path.dirname(file), { recursive: true });
  await fs.writeFile(file, JSON.stringify(value));
}
