import * as vscode from "vscode";
import { besideSource, isAt } from "../editors.ts";
import type { ListingRequest } from "../protocol.ts";
import type { Server } from "../server.ts";
import { Pane } from "./pane.ts";

export interface PaneKind {
  scheme: string;
  /** Ends the pane's name, by which package.json gives it a language. */
  title: string;
  request: ListingRequest;
}

/** The panes of one kind. Each is a read-only document, whose URI has its source's as the query. */
export class Panes implements vscode.Disposable {
  private readonly server: Server;
  private readonly kind: PaneKind;
  private readonly open = new Map<string, Pane>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions: vscode.Disposable;

  constructor(server: Server, kind: PaneKind) {
    [this.server, this.kind] = [server, kind];
    const { window, workspace } = vscode;
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      workspace.registerTextDocumentContentProvider(kind.scheme, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) => this.ensure(uri).text,
      }),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0) return;
        this.showing(document)?.invalidate(contentChanges);
        this.shownAs(document)?.paint();
      }),
      workspace.onDidOpenTextDocument((document) => {
        this.showing(document)?.invalidate();
        // A change of a pane's language closes it and opens it again, without asking for its text.
        if (document.uri.scheme === kind.scheme) this.ensure(document.uri).resume();
      }),
      workspace.onDidCloseTextDocument((document) => {
        this.showing(document)?.invalidate();
        this.shownAs(document)?.dispose();
        this.open.delete(document.uri.toString());
      }),
      window.onDidChangeTextEditorSelection((event) => this.moved(event)),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.shownAs(textEditor.document)?.paintNotice()),
      window.onDidChangeVisibleTextEditors(() => this.open.forEach((pane) => pane.resume())),
      server.onDidChange(() => this.open.forEach((pane) => pane.invalidate())),
    );
  }

  async show({ document: { uri: source } }: vscode.TextEditor): Promise<void> {
    const { scheme, title } = this.kind;
    const uri = vscode.Uri.from({ scheme, path: `${source.path} (${title})`, query: source.toString() });
    await vscode.window.showTextDocument(uri, { viewColumn: besideSource(uri), preserveFocus: true, preview: false });
  }

  dispose(): void {
    vscode.Disposable.from(this.subscriptions, ...this.open.values()).dispose();
  }

  private ensure(uri: vscode.Uri): Pane {
    const pane =
      this.open.get(uri.toString()) ?? new Pane(uri, this.server, this.kind.request, () => this.changed.fire(uri));
    this.open.set(uri.toString(), pane);
    return pane;
  }

  private showing(source: vscode.TextDocument): Pane | undefined {
    return [...this.open.values()].find((pane) => isAt(source, pane.source));
  }

  private shownAs(document: vscode.TextDocument): Pane | undefined {
    return this.open.get(document.uri.toString());
  }

  private moved({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    this.showing(textEditor.document)?.followCursor(textEditor);
    // New text moves a pane's cursor too, and that is no wish to jump.
    const { Mouse, Keyboard } = vscode.TextEditorSelectionChangeKind;
    if ((kind === Mouse || kind === Keyboard) && textEditor.selection.isEmpty) {
      void this.shownAs(textEditor.document)?.jumpBack(textEditor.selection.active.line);
    }
  }
}
