// With IRLS_SCREENSHOTS set to light or dark, this also writes the README's pictures in that theme.
import assert from "node:assert/strict";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import { after, before, suite } from "node:test";
import png from "upng-js";
import { eventually } from "../support/eventually.ts";
import { Session, skip } from "../support/session.ts";
import { repository } from "../support/tools.ts";
import { testsIn, type Workbench } from "../support/workbench.ts";

const example = (name: string) => fs.readFile(path.join(repository, "examples", name), "utf8");

const crop = `// Takes two rows and five columns of an image.
func.func @crop(%image: memref<40x20xf32>, %row: index) {
  %window = memref.subview %image[%row, 0] [2, 5] [20, 1]
      : memref<40x20xf32> to memref<2x5xf32, strided<[20, 1], offset: ?>>
  return
}
`;

const pair = `// Two functions.
func.func @grow(%x: tensor<1024xf32>) -> tensor<1024xf32> {
  %y = math.exp %x : tensor<1024xf32>
  return %y : tensor<1024xf32>
}

func.func @shrink(%x: tensor<1024xf32>) -> tensor<1024xf32> {
  %y = math.sqrt %x : tensor<1024xf32>
  return %y : tensor<1024xf32>
}
`;

const slow = `func.func @main() {
  %one = arith.constant 1.0 : f32
  %sum = affine.for %i = 0 to 100000000000 iter_args(%x = %one) -> f32 {
    %y = math.cos %x : f32
    affine.yield %y : f32
  }
  vector.print %sum : f32
  return
}
`;

const theme = process.env.IRLS_SCREENSHOTS;

async function photograph({ page }: Workbench, name: string, height: number) {
  if (!theme) return;
  const { y, width } = (await page.locator(".part.editor").boundingBox()) ?? assert.fail("there is no editor");
  await page.waitForTimeout(2000); // for colours, hints and lenses, which nothing else awaits
  const file = path.join(repository, "docs/images", `${name}-${theme}.png`);
  const shot = await page.screenshot({ clip: { x: 0, y, width, height } });
  const pixels = png.toRGBA8(png.decode(Uint8Array.from(shot).buffer));
  await fs.writeFile(file, new Uint8Array(png.encode(pixels, width, height, 256))); // A palette makes it a third the size.
}

suite("editing in VS Code", { skip }, () => {
  const session = new Session();
  let workbench: Workbench;
  const test = testsIn(() => workbench);
  before(async () => {
    const colours = theme === "dark" ? "Dark Modern" : "Light Modern";
    const settings = { "workbench.colorTheme": colours, "security.workspace.trust.enabled": false };
    workbench = await session.start({ settings });
  });
  after(() => session.stop());

  test("picture: a squiggle explains a stride error, and its quick fix clears it", async (code) => {
    const source = await code.open("crop.mlir", crop);
    await source.errors.first().waitFor();
    await source.lens("Export CUDA").waitFor();
    await source.hover(source.word("strided", "strided"), "dimension 0 has stride 20 x step 20 = 400");
    await photograph(code, "stride-error", 300);

    await code.goToLine(4, 35);
    await code.act("Change the steps to [1, 1]");
    await source.line("[2, 5] [1, 1]").waitFor();
    await source.errors.first().waitFor({ state: "detached" });
  });

  test("picture: the hover on an op shows its kernel, in colour", async (code) => {
    const source = await code.open("softmax.mlir", await example("softmax.mlir"));
    await code.goToLine(19);
    const hover = await source.hover(source.word("%max =", "linalg.reduce"), "kernel softmax_probs");
    const block = hover.locator(".monaco-tokenized-source", { hasText: "kernel softmax_probs" });
    const colourOf = (word: string) => block.getByText(word, { exact: true }).first().getAttribute("class");
    assert.notEqual(await colourOf("kernel"), await colourOf("softmax_probs"));
    await photograph(code, "kernel-hover", 530);
  });

  test("picture: the cursor highlights its lines in a pane, and a click there jumps back", async (code) => {
    const source = await code.open("softmax.mlir", await example("softmax.mlir"));
    await code.goToLine(25);
    await source.button("Show CUDA to the Side").click();
    const pane = code.editor("softmax.mlir (CUDA)");
    await pane.highlights((lines) => assert.match(lines, /^ *const float e = expf\(.*$/m));
    await code.goToLine(22); // the second line of the op
    await pane.highlights((lines) => assert.match(lines, /e_held\[j\]\[k\] = e;/));
    await code.page.mouse.move(0, 0);
    await photograph(code, "cuda-pane", 685);

    await pane.word("sum += e", "sum").click();
    await source.highlights((lines) => assert.match(lines, /^ {2}%sum = linalg.reduce.*$/));
    await source.root.locator(".active-line-number", { hasText: "29" }).waitFor();
  });

  test("a pane follows an edit, and keeps its last good text while the source is broken", async (code) => {
    const source = await code.open("live.mlir", pair);
    await code.goToLine(3, 16);
    await code.command("irls: Show Kernel IR to the Side");
    const pane = code.editor("live.mlir (kernel IR)");
    await pane.line("exp(").waitFor();

    for (const key of ["Backspace", "Backspace", "Backspace"]) await code.page.keyboard.press(key);
    await pane.notice(/Out of date: line 3: .*math\./);
    await pane.line("exp(").waitFor();

    // The old text still leads to its op, though that has moved.
    await code.goToLine(1);
    await code.page.keyboard.press("Enter");
    await pane.notice(/Out of date: line 4: /);
    await pane.word("exp(", "exp").click();
    await source.root.locator(".active-line-number", { hasText: "4" }).waitFor();

    await source.word("// Two", "Two").click();
    await code.goToLine(4, 13);
    await code.page.keyboard.type("tanh");
    await pane.line("tanh(").waitFor();
    await pane.notice(/^$/);

    await code.goToLine(9);
    await pane.line("kernel shrink_y").waitFor();
  });

  test("a pane of a source that was never right says why it is empty", async (code) => {
    await code.open("never.ttir", crop);
    await code.command("irls: Show CUDA to the Side");
    await code.editor("never.ttir (CUDA)").line("// Nothing to show: line 4: dimension 0 has stride").waitFor();
    await code.editor("never.ttir").button("Export CUDA").click();
    await code.message("Cannot export CUDA: line 4: dimension 0 has stride");
  });

  test("an untitled document is checked and has panes, which follow a rename in any language", async (code) => {
    const source = await code.create("MLIR", "func.func @first() { return }");
    await source.button("Export CUDA").click();
    await code.message("Cannot export CUDA: save the file first");
    await source.button("Show CUDA to the Side").click();
    const pane = code.editor("Untitled-1 (CUDA)");
    await pane.line("Generated by irls from Untitled-1 for").waitFor();

    await pane.word("Generated by irls", "Generated").click();
    await code.setLanguage("Plain Text");
    await source.word("@first", "return").click();
    await code.goToLine(1, 17);
    await code.page.keyboard.type("!");
    await source.errors.first().waitFor();
    await code.page.keyboard.press("Backspace");
    await code.page.keyboard.type("born");
    await pane.line("firstborn").waitFor();
    await code.command("View: Revert and Close Editor");
    await pane.notice(/Out of date: its source is closed/);
  });

  const ways: Record<string, (code: Workbench, name: string) => Promise<void>> = {
    lens: (code, name) => code.editor(name).lens("Export CUDA").nth(1).click(),
    bulb: (code) => code.act("Export @shrink as CUDA"),
    button: (code, name) => code.editor(name).button("Export CUDA").click(),
    palette: (code) => code.command("irls: Export CUDA"),
  };
  for (const [way, exportCuda] of Object.entries(ways)) {
    test(`the ${way} exports a function, and opens the file beside its source`, async (code) => {
      const source = await code.open(`${way}.mlir`, pair);
      await code.goToLine(8, 10);
      await exportCuda(code, `${way}.mlir`);
      await code.editor(`${way}.shrink.cu`).line(`Generated by irls from ${way}.mlir for sm_80`).waitFor();
      assert.ok(await source.root.isVisible());
      assert.match(await code.read(`${way}.shrink.cu`), /cudaError_t shrink\(/);
    });
  }

  test("exporting again loses no edit, saved or not", async (code) => {
    const source = await code.open("again.mlir", pair);
    const exported = code.editor("again.cu");
    await source.button("Export CUDA").click(); // The cursor is in no function, so this is the whole file.
    await exported.line("Generated by irls").waitFor();
    assert.match(await code.read("again.cu"), /cudaError_t grow\([^]*cudaError_t shrink\(/);

    await exported.word("Generated by irls", "Generated").click();
    await code.page.keyboard.press("Control+Home");
    await code.page.keyboard.type("// mine\n");
    await source.button("Export CUDA").click();
    await code.message("again.cu still shows your unsaved edits");
    await exported.line("// mine").waitFor();
    assert.doesNotMatch(await code.read("again.cu"), /mine/);

    await exported.word("// mine", "mine").click();
    await code.page.keyboard.press("Control+s");
    await eventually(async () => assert.match(await code.read("again.cu"), /mine/));
    await source.button("Export CUDA").click();
    await code.editor("again.2.cu").line("Generated by irls").waitFor();
    assert.match(await code.read("again.cu"), /mine/);
  });

  test("run saves the file and runs its @main, whatever the file's name", async (code) => {
    const program = "func.func @main() {\n  %0 = arith.constant 42 : i32\n  vector.print %0 : i32\n  return\n}\n";
    await code.open("-`id`; ${env:HOME} 'é'.mlir", program);
    await code.goToLine(2, 25);
    await code.page.keyboard.type("17");
    await code.command("irls: Run @main");
    await code.page.locator(".xterm-rows", { hasText: /4217\s*Finished with status 0/ }).waitFor();
  });

  test("Ctrl+C stops a run", async (code) => {
    await code.open("slow.mlir", slow);
    await code.command("irls: Run @main");
    const terminal = (text: RegExp) => code.page.locator(".xterm-screen", { hasText: text });
    await terminal(/slow\.mlir\s*irls: /).click();
    await code.page.keyboard.press("Control+c");
    await terminal(/Stopped|Finished with status [^0]/).waitFor();
  });

  test("the architecture that is picked is the pane's, and that of the export that replaces the last", async (code) => {
    const source = await code.open("arch.mlir", pair);
    await source.button("Export CUDA").click();
    await code.editor("arch.cu").line("for sm_80").waitFor();
    await source.button("Show CUDA to the Side").click();
    const pane = code.editor("arch.mlir (CUDA)");
    await pane.line("for sm_80").waitFor();
    await code.status("sm_80").click();
    await code.pick("sm_90");
    await code.status("sm_90").waitFor();
    await pane.line("for sm_90").waitFor();
    await source.button("Export CUDA").click();
    await code.editor("arch.cu").line("for sm_90").waitFor();
    assert.equal(await code.page.getByText("settings are ignored").count(), 0);
  });
});
