import * as vscode from "vscode";
import { documentAt, editorsOf } from "../editors.ts";
import { reasonOf } from "../messages.ts";
import type { ListingRequest } from "../protocol.ts";
import type { Server } from "../server.ts";
import { Marks, reveal } from "./marks.ts";
import { follow, Origins, shiftOf, type Change } from "./origins.ts";

/** How long typing or the cursor must pause before the server is asked, in milliseconds. */
const pause = 150;

/** The live listing of one source: of the function that last held the cursor, or else of the whole file. */
export class Pane implements vscode.Disposable {
  readonly uri: vscode.Uri;
  readonly source: vscode.Uri;

  private readonly server: Server;
  private readonly request: ListingRequest;
  private readonly onNewText: () => void;
  private readonly marks = new Marks();
  private lastGoodText?: string;
  private origins = new Origins([]);
  /** Why the text is out of date. */
  private fault?: string;
  /** The first line of the function that is shown. Unlike a name, it survives a rename and tells twins apart. */
  private anchor: number;
  /** Where the user has put the cursor since the server was last asked. */
  private visited?: vscode.Position;
  private outdated = true;
  private pending?: vscode.Disposable;

  constructor(uri: vscode.Uri, server: Server, request: ListingRequest, onNewText: () => void) {
    [this.uri, this.server, this.request, this.onNewText] = [uri, server, request, onNewText];
    this.source = vscode.Uri.parse(uri.query);
    this.visited = editorsOf(this.source)[0]?.selection.active;
    this.anchor = this.visited?.line ?? 0;
  }

  /** Until there is a listing, a comment says why not, in lines that fit a narrow pane. */
  get text(): string {
    const excuse = this.fault === undefined ? "Compiling..." : `Nothing to show: ${this.fault}`;
    return this.lastGoodText ?? excuse.replace(/(\S.{0,55}|\S+)(?:\s+|$)/g, "// $1\n");
  }

  /** Has the text made again, because the source or the server has changed. */
  invalidate(changes: readonly Change[] = []): void {
    for (const shift of changes.map(shiftOf)) {
      this.origins.edit(shift);
      this.anchor = follow(this.anchor, shift) ?? shift.start;
    }
    this.outdated = true;
    this.schedule();
  }

  /** Catches up with editors that have come into view. A hidden pane costs the server nothing. */
  resume(): void {
    if (editorsOf(this.uri).length === 0) this.clearSource();
    this.paint();
    if (this.outdated || this.visited) this.schedule();
  }

  followCursor(editor: vscode.TextEditor): void {
    this.paint();
    // A jump from a pane to a callee must not take the caller's listing away.
    if (editor !== vscode.window.activeTextEditor) return;
    this.clearSource();
    this.visited = editor.selection.active;
    this.schedule();
  }

  /** Puts the source's cursor on the origin of a line. The focus stays, so that text in the pane can be selected. */
  async jumpBack(line: number): Promise<void> {
    const lines = this.origins.sourcesOf(line);
    const innermost = lines.at(-1);
    this.clearSource();
    if (innermost === undefined) return;
    const options = { viewColumn: this.columnOfSource(), preserveFocus: true };
    const editor = editorsOf(this.source)[0] ?? (await vscode.window.showTextDocument(this.source, options));
    const start = startOf(editor.document, innermost);
    editor.selection = new vscode.Selection(start, start);
    this.marks.highlight(editor, lines);
    reveal(editor, [innermost]);
  }

  /** Highlights the lines that come from the source's cursor, and brings them into view. */
  paint(): void {
    const source = editorsOf(this.source)[0];
    const textOf = (line: number) => source?.document.lineAt(line).text ?? "";
    const lines = source ? this.origins.outputsOfOpAt(source.selection.active.line, this.anchor, textOf) : [];
    for (const editor of editorsOf(this.uri)) {
      this.marks.highlight(editor, lines);
      if (editor !== vscode.window.activeTextEditor) reveal(editor, lines);
    }
    this.paintNotice();
  }

  paintNotice(): void {
    const notice = this.lastGoodText && this.fault ? `Out of date: ${this.fault}` : undefined;
    for (const editor of editorsOf(this.uri)) this.marks.notify(editor, notice);
  }

  dispose(): void {
    this.pending?.dispose();
    this.marks.dispose();
  }

  private clearSource(): void {
    for (const editor of editorsOf(this.source)) this.marks.highlight(editor, []);
  }

  private columnOfSource(): vscode.ViewColumn {
    const isSource = ({ input }: vscode.Tab) =>
      input instanceof vscode.TabInputText && input.uri.toString() === this.source.toString();
    return vscode.window.tabGroups.all.find(({ tabs }) => tabs.some(isSource))?.viewColumn ?? vscode.ViewColumn.One;
  }

  private schedule(): void {
    this.pending?.dispose();
    if (editorsOf(this.uri).length === 0) return;
    const cancellation = new vscode.CancellationTokenSource();
    const timer = setTimeout(() => void this.refresh(cancellation.token), pause);
    this.pending = new vscode.Disposable(() => {
      clearTimeout(timer);
      cancellation.cancel();
    });
  }

  private async refresh(token: vscode.CancellationToken): Promise<void> {
    // Any edit cancels the token, so an answer that passes here is of the text as it stands.
    const current = async <T>(answer: Promise<T>) => {
      const value = await answer;
      if (token.isCancellationRequested) throw new vscode.CancellationError();
      return value;
    };
    try {
      const document = documentAt(this.source);
      if (!document) throw new Error("its source is closed");
      const subjectAt = (position: vscode.Position) => current(this.server.subjectAt(document, position, token));
      const visited = this.visited && (await subjectAt(this.visited));
      this.visited = undefined;
      if (visited?.function && visited.line !== this.anchor) [this.anchor, this.outdated] = [visited.line, true];
      if (!this.outdated) return;
      const subject = await subjectAt(startOf(document, this.anchor));
      const { text, origins } = await current(this.server.request(this.request, subject, token));
      [this.lastGoodText, this.origins, this.fault] = [text, new Origins(origins), undefined];
    } catch (error) {
      if (token.isCancellationRequested) return;
      this.fault = reasonOf(error);
    }
    this.outdated = false;
    this.onNewText();
    this.paint();
  }
}

function startOf(document: vscode.TextDocument, line: number): vscode.Position {
  const { lineNumber, firstNonWhitespaceCharacterIndex } = document.lineAt(Math.min(line, document.lineCount - 1));
  return new vscode.Position(lineNumber, firstNonWhitespaceCharacterIndex);
}
