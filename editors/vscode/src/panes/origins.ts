// The link between a listing's lines and its source's. Nothing here knows of VS Code; lines count from 0.

interface Position {
  line: number;
  character: number;
}

export interface Change {
  range: { start: Position; end: Position };
  text: string;
}

/** An edit, as it moves lines: those from `end` on move by `growth`, and those from `start` up to `end` are gone. */
export interface Shift {
  start: number;
  end: number;
  growth: number;
}

export function shiftOf({ range: { start, end }, text }: Change): Shift {
  const growth = text.split("\n").length - 1 - (end.line - start.line);
  // Whole lines push the line after them along. Any other edit leaves its first line in place.
  const wholeLines = start.character === 0 && end.character === 0 && (text === "" || text.endsWith("\n"));
  const kept = wholeLines ? 0 : 1;
  return { start: start.line + kept, end: end.line + kept, growth };
}

/** Returns where a line is after an edit, or nothing if the edit has removed it. */
export function follow(line: number, { start, end, growth }: Shift): number | undefined {
  if (line >= end) return line + growth;
  return line < start ? line : undefined;
}

const reverse = ({ start, end, growth }: Shift): Shift => ({ start, end: end + growth, growth: -growth });

const followAll = (line: number | undefined, shifts: Shift[]) =>
  shifts.reduce((at, shift) => (at === undefined ? at : follow(at, shift)), line);

/** How far above the cursor its op may start. */
const longestOp = 200;

/** A listing's origins, which stay true while the source is edited. An edit costs the same for any listing. */
export class Origins {
  private readonly sources: number[][];
  private readonly outputs = new Map<number, number[]>();
  private readonly shifts: Shift[] = [];

  constructor(sources: number[][]) {
    this.sources = sources;
    sources.forEach((lines, output) => {
      for (const line of lines) {
        if (!this.outputs.get(line)?.push(output)) this.outputs.set(line, [output]);
      }
    });
  }

  edit(shift: Shift): void {
    if (shift.growth !== 0) this.shifts.push(shift);
  }

  sourcesOf(output: number): number[] {
    return (this.sources[output] ?? []).flatMap((line) => followAll(line, this.shifts) ?? []);
  }

  outputsOf(source: number): number[] {
    return this.outputs.get(followAll(source, this.shifts.map(reverse).reverse()) ?? -1) ?? [];
  }

  /**
   * Returns the lines that come from the op at a source line. Origins name only an op's first line, so a line
   * that is no origin counts for the op under which it is indented, short of the function, which starts at `top`.
   */
  outputsOfOpAt(source: number, top: number, textOf: (line: number) => string): number[] {
    if (textOf(source).trim() === "") return [];
    let depth = Infinity;
    for (let line = source; line >= Math.max(0, source - longestOp); line--) {
      if (line === top && line !== source) break;
      const text = textOf(line);
      const indent = text.search(/\S/);
      if (indent < 0 || indent >= depth) continue;
      const outputs = this.outputsOf(line);
      if (outputs.length > 0) return outputs;
      depth = /^\s*[}^]/.test(text) ? indent + 1 : indent; // A label or a closing brace is level with its op.
    }
    return [];
  }
}
