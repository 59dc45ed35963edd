import assert from "node:assert/strict";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import manifest from "../package.json" with { type: "json" };
import { extensionRoot, irls, repository, run } from "./support/tools.ts";

await oniguruma.loadWASM(await fs.readFile(new URL(import.meta.resolve("vscode-oniguruma/release/onig.wasm"))));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  async loadGrammar(scope) {
    const file = manifest.contributes.grammars.find(({ scopeName }) => scopeName === scope)?.path ?? assert.fail(scope);
    return textmate.parseRawGrammar(await fs.readFile(path.join(extensionRoot, file), "utf8"), file);
  },
});

/** Returns each token's text with its innermost scope. No token may depend on an earlier line. */
async function tokenize(language: string, text: string): Promise<[text: string, scope: string][]> {
  const grammar = (await registry.loadGrammar(`source.${language}`)) ?? assert.fail(language);
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, textmate.INITIAL);
    assert.equal(ruleStack.depth, 1, `a rule stays open after: ${line}`);
    return tokens.map(({ startIndex, endIndex, scopes }): [string, string] => [
      line.slice(startIndex, endIndex).trim(),
      scopes.at(-1) ?? "",
    ]);
  });
}

/** A line, and for some of its tokens, how the scope starts. */
type Case = [line: string, scopes: Record<string, string>];

const [op, type, number, keyword] = ["support.function", "support.type", "constant.numeric", "keyword.control"];
const symbol = "entity.name.function";

const cases: Record<string, Case[]> = {
  mlir: [
    ["%r:2 = arith.addui_extended %a-b, %0#1 : i32", { "%a-b": "variable", "%0#1": "variable", i32: type }],
    ["%0 = tt.load %p : !tt.ptr<f8E4M3FN> // a note", { "tt.load": op, "!tt.ptr": "entity.name.type", f8E4M3FN: type }],
    ['func.func private @"a b"(index) // @no', { private: "storage", '@"a b"': symbol, "// @no": "comment" }],
    [
      '"my.op"() {url = "http://x\\22"}',
      { '"my.op"': op, url: "entity.other", "http://x": "string", "\\22": "constant" },
    ],
    ["tensor<0x4x?xbf16>", { tensor: type, 0: number, 4: number, "?": number, bf16: type }],
    ["vector<[4]x8xi1>, memref<*xf32>", { vector: type, 8: number, i1: type, "*": number }],
    ["tensor.empty index.add", { "tensor.empty": op, "index.add": op }],
    ["dense<[0xFF80, -1.5e-3, true]>", { dense: keyword, "0xFF80": number, "-1.5e-3": number, true: "constant.lang" }],
    ["#m = affine_set<(d0) : (d0 mod 2 >= 0)>", { "#m": "variable", mod: keyword, ">=": "keyword.operator" }],
    ["cf.br ^bb1 -> return", { "^bb1": "entity.name.label", "->": "keyword.operator", return: op }],
    ['"never closed', { "never closed": "string" }],
  ],
  kir: [
    ["kernel k  persistent-inner  grid(n)  @3,4", { k: symbol, "persistent-inner": "entity", "@3,4": "comment" }],
    ["  variant kVec=4  otherwise", { variant: "storage", kVec: "variable", 4: number, otherwise: keyword }],
    ["  for j in 0..8 unroll", { for: keyword, 0: number, 8: number, unroll: "storage" }],
    ["  if.inline tid.x < 1e+18", { "if.inline": keyword, "tid.x": "variable.language", "1e+18": number }],
    ["  s = allreduce.add {lane} f32(exp(s))", { "allreduce.add": op, f32: type, exp: op }],
    ['  print x "// @1"', { print: op, '"// @1"': "string" }],
    ["  // cut: why  @7", { "// cut: why  @7": "comment" }],
  ],
};

for (const [language, lines] of Object.entries(cases)) {
  for (const [line, expected] of lines) {
    test(`${language}: ${line}`, async () => {
      const scopes = new Map(await tokenize(language, line));
      for (const [token, scope] of Object.entries(expected)) {
        assert.equal(scopes.get(token)?.slice(0, scope.length), scope, `the scope of ${token}`);
      }
    });
  }
}

test("the examples have no name without a colour, and their kernel IR no such statement", async () => {
  const folder = path.join(repository, "examples");
  for (const name of (await fs.readdir(folder)).filter((name) => name.endsWith(".mlir"))) {
    for (const [text, scope] of await tokenize("mlir", await fs.readFile(path.join(folder, name), "utf8"))) {
      if (scope === "source.mlir") assert.doesNotMatch(text, /[%@^#!"]|\w\.\w/, name);
    }
    const { stdout } = await run(irls, ["lower", path.join(folder, name)]);
    for (const [text, scope] of await tokenize("kir", stdout)) {
      if (scope === "source.kir") assert.doesNotMatch(text, /@|^(kernel|func|for|if|alloc|launch) /, name);
    }
  }
});
