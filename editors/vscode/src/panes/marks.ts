// How a pane and its source are painted.
import * as vscode from "vscode";

const colour = (id: string) => new vscode.ThemeColor(id);
const lineAt = (line: number) => new vscode.Range(line, 0, line, 0);

export class Marks implements vscode.Disposable {
  private readonly linked = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: colour("irls.linkedLineBackground"),
    borderColor: colour("focusBorder"),
    borderStyle: "solid",
    borderWidth: "0 0 0 2px",
    overviewRulerColor: colour("focusBorder"),
    overviewRulerLane: vscode.OverviewRulerLane.Full,
  });
  private readonly faded = vscode.window.createTextEditorDecorationType({ opacity: "0.55" });
  private readonly banner = vscode.window.createTextEditorDecorationType({
    before: {
      color: colour("editor.foreground"),
      backgroundColor: colour("inputValidation.warningBackground"),
      fontWeight: "bold",
      margin: "0 2em 0 0",
    },
  });

  highlight(editor: vscode.TextEditor, lines: number[]): void {
    editor.setDecorations(this.linked, lines.map(lineAt));
  }

  /** Fades a pane and puts a notice on the first line in view, which moves no line. Without one, it undoes that. */
  notify(editor: vscode.TextEditor, notice: string | undefined): void {
    if (notice === undefined) {
      editor.setDecorations(this.faded, []);
      editor.setDecorations(this.banner, []);
      return;
    }
    const range = lineAt(editor.visibleRanges[0]?.start.line ?? 0);
    const hoverMessage = new vscode.MarkdownString().appendText(notice);
    const all = new vscode.Range(0, 0, editor.document.lineCount, 0);
    editor.setDecorations(this.faded, [{ range: all, hoverMessage }]);
    editor.setDecorations(this.banner, [{ range, renderOptions: { before: { contentText: ` ⚠ ${notice} ` } } }]);
  }

  dispose(): void {
    vscode.Disposable.from(this.linked, this.faded, this.banner).dispose();
  }
}

/** Scrolls to the first of some lines, unless one of them is in view. */
export function reveal(editor: vscode.TextEditor, lines: number[]): void {
  const inView = (line: number) =>
    editor.visibleRanges.some(({ start, end }) => start.line <= line && line <= end.line);
  if (lines[0] === undefined || lines.some(inView)) return;
  editor.revealRange(lineAt(lines[0]), vscode.TextEditorRevealType.InCenter);
}
