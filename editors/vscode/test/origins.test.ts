import assert from "node:assert/strict";
import { test } from "node:test";
import { Origins, shiftOf } from "../src/panes/origins.ts";

type At = [line: number, character: number];

function edited(origins: Origins, [from, to, text]: [At, At, string]): Origins {
  const position = ([line, character]: At) => ({ line, character });
  origins.edit(shiftOf({ range: { start: position(from), end: position(to) }, text }));
  return origins;
}

/** Each line of this listing comes from the same line of the source. */
const identity = (lines: number) => new Origins(Array.from({ length: lines }, (_, line) => [line]));

const edits: [name: string, edit: [At, At, string], places: number[][]][] = [
  ["typing in a line", [[1, 2], [1, 5], "x"], [[0], [1], [2], [3]]],
  ["a break at the end of a line", [[1, 9], [1, 9], "\r\n  "], [[0], [1], [3], [4]]],
  ["a break at the start of a line", [[1, 0], [1, 0], "\n"], [[0], [2], [3], [4]]],
  ["deleting whole lines", [[1, 0], [3, 0], ""], [[0], [], [], [1]]],
  ["joining two lines", [[1, 9], [2, 0], ""], [[0], [1], [], [2]]],
];

for (const [name, edit, places] of edits) {
  test(`origins follow ${name}`, () => {
    const origins = edited(identity(4), edit);
    assert.deepEqual(
      [0, 1, 2, 3].map((output) => origins.sourcesOf(output)),
      places,
    );
  });
}

test("after any edits, both directions lead to the line that has the same text", () => {
  let seed = 1;
  const below = (n: number) => (seed = (seed * 48271) % 2147483647) % n;
  for (let round = 0; round < 200; round++) {
    const origins = identity(20);
    const source = Array.from({ length: 20 }, (_, line): number | undefined => line);
    for (let step = 0; step < 5; step++) {
      const [at, added] = [below(source.length), below(4)];
      const removed = source.splice(at, below(3), ...Array<undefined>(added)).length;
      edited(origins, [[at, 0], [at + removed, 0], "new\n".repeat(added)]);
    }
    source.forEach((output, line) => {
      if (output === undefined) return;
      assert.deepEqual([origins.outputsOf(line), origins.sourcesOf(output)], [[output], [line]]);
    });
  }
});

test("any line of an op stands for it, but an op without output does not stand for its function", () => {
  const source = [
    "func.func @f() {",
    "  %c = arith.constant 0",
    "  %e = linalg.generic",
    "      ins(%x) {",
    "  ^bb0(%in: f32):",
    "    %0 = math.exp %in",
    "    linalg.yield %0",
    "  }",
    "",
    "  %d = arith.constant",
    "      1",
    "}",
  ];
  const origins = new Origins([[], [0], [2], [2, 5]]);
  const outputs = source.map((_, line) => origins.outputsOfOpAt(line, 0, (at) => source[at] ?? "").join());
  assert.deepEqual(outputs, ["1", "", "2,3", "2,3", "2,3", "3", "2,3", "2,3", "", "", "", ""]);
});
