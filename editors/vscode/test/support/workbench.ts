// What a user does in VS Code's window, and sees there.
import assert from "node:assert/strict";
import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { eventually } from "./eventually.ts";

const tidy = ["closeQuickOpen", "files.saveFiles", "closeAllEditors", "closePanel", "closeSidebar"];

export const keybindings = [
  { key: "f10", command: "notifications.showList" },
  {
    key: "f9",
    command: "runCommands",
    args: {
      commands: [...tidy.map((name) => `workbench.action.${name}`), "notifications.clearAll", "notifications.hideList"],
    },
  },
];

/** For one try at something that VS Code drops if its state changes meanwhile, such as a menu or a hover. */
export const briefly = { timeout: 5000 };

export class Workbench {
  readonly page: Page;
  readonly folder: string;

  constructor(page: Page, folder: string) {
    this.page = page;
    this.folder = folder;
  }

  /** Closes every editor and message. */
  async tidy(): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("F9");
      const left = this.page.locator(".editor-group-container .tab, .part.sidebar:visible");
      await left.first().waitFor({ state: "detached", ...briefly });
    });
  }

  read = (name: string) => fs.readFile(path.join(this.folder, name), "utf8");

  /** Writes a file and opens it. */
  async open(name: string, text: string): Promise<Editor> {
    await fs.writeFile(path.join(this.folder, name), text);
    await this.ask(path.join(this.folder, name), name);
    const editor = this.editor(name);
    await editor.root.locator(".monaco-editor.focused").waitFor();
    return editor;
  }

  /** Opens the first untitled document, with some text in it. */
  async create(language: string, text: string): Promise<Editor> {
    await this.page.keyboard.press("Control+Alt+n");
    const editor = this.editor("Untitled-1");
    await editor.root.locator(".monaco-editor.focused").waitFor();
    await this.page.keyboard.insertText(text);
    await this.setLanguage(language);
    return editor;
  }

  async setLanguage(name: string): Promise<void> {
    await this.command("Change Language Mode");
    await this.page.getByPlaceholder("Select Language Mode").fill(name);
    await this.pick(name);
    await this.status(name).waitFor();
  }

  /** Runs a command from the palette. */
  command = (title: string) => this.ask(`>${title}`, title);

  async goToLine(line: number, column = 1): Promise<void> {
    await this.ask(`:${line}:${column}`, `line ${line}`);
    await this.status(`Ln ${line}, Col ${column}`).waitFor();
  }

  /** Chooses from the open list. */
  pick = (label: string) => this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).click();

  /** Chooses from the light bulb's menu, once that offers it. */
  async act(title: string): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.locator(".monaco-editor.focused .codicon[class*=light][class*=bulb]").click(briefly);
      // The menu ignores the mouse until that has moved over it.
      const item = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
      await item.hover({ force: true, ...briefly });
      await item.click(briefly);
    });
  }

  /** The editor group whose active tab has a name. */
  editor(name: string): Editor {
    const has = this.page.locator(".tab.active .label-name").getByText(name, { exact: true });
    return new Editor(this.page.locator(".editor-group-container", { has }));
  }

  status = (text: string) => this.page.locator(".statusbar-item", { hasText: text });

  /** Waits for a notification. It looks in their list, since one that pops up goes away by itself. */
  async message(text: string): Promise<Locator> {
    const item = this.page.locator(".notifications-center.visible .notification-list-item", { hasText: text });
    await eventually(async () => {
      await this.page.keyboard.press("F10");
      await item.waitFor(briefly);
    });
    // The list folds a message that has buttons.
    if ((await item.and(this.page.locator(".expanded")).count()) === 0) await item.dblclick();
    return item;
  }

  private async ask(query: string, answer: string): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await widget.locator("input[type=text]").fill(query, briefly);
      await widget.locator(".monaco-list-row.focused", { hasText: answer }).click(briefly);
    });
  }
}

export class Editor {
  readonly root: Locator;

  constructor(root: Locator) {
    this.root = root;
  }

  /** The first line in view that holds some text. */
  line = (text: string | RegExp) => this.root.locator(".view-line", { hasText: text }).first();

  word = (line: string, text: string) => this.line(line).getByText(text).first();

  button = (title: string) => this.root.locator(".editor-actions").getByLabel(title);

  lens = (title: string) => this.root.locator(".codelens-decoration a", { hasText: title });

  get errors(): Locator {
    return this.root.locator(".squiggly-error");
  }

  /** Rests the mouse on something until its hover has some text. */
  async hover(target: Locator, text: string): Promise<Locator> {
    const hover = this.root.page().locator(".monaco-hover:visible", { hasText: text });
    await eventually(async () => {
      await this.root.page().mouse.move(0, 0);
      await target.hover({ force: true, ...briefly });
      await hover.waitFor(briefly);
    });
    return hover;
  }

  /** Waits until the highlighted lines in view pass a test. */
  async highlights(accept: (lines: string) => void): Promise<void> {
    await eventually(async () => {
      const lines = await this.root.evaluate((root) => {
        const all = (selector: string) => [...root.querySelectorAll<HTMLElement>(selector)];
        const tops = all(".view-overlays > :has([class*=TextEditorDecorationType])").map((row) => row.style.top);
        return all(".view-line").flatMap((line) => (tops.includes(line.style.top) ? line.textContent : []));
      });
      accept(lines.join("\n").replaceAll("\u00a0", " "));
    });
  }

  /** Waits until the text that decorations add matches a pattern. */
  async notice(pattern: RegExp): Promise<void> {
    await eventually(async () => {
      const contents = await this.root
        .locator(".view-line [class*=TextEditorDecorationType]")
        .evaluateAll((spans) => spans.map((span) => getComputedStyle(span, "::before").content));
      assert.match(contents.filter((content) => content !== "none").join(), pattern);
    });
  }
}

/** Makes a `test` that starts from an empty window, and leaves a picture of the window if it fails. */
export function testsIn(workbench: () => Workbench) {
  return (name: string, body: (code: Workbench) => Promise<void>) =>
    void test(name, async (t) => {
      const code = workbench();
      try {
        await code.tidy();
        await body(code);
      } catch (error) {
        const picture = path.join(tmpdir(), `irls-${name.replace(/\W+/g, "-")}.png`);
        await code.page.screenshot({ path: picture });
        t.diagnostic(`the window is in ${picture}`);
        throw error;
      }
    });
}
