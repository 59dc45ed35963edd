// What the extension says of the language and the server is checked against irls itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import snippets from "../languages/mlir.snippets.json" with { type: "json" };
import manifest from "../package.json" with { type: "json" };
import { check } from "./support/tools.ts";

test("the picker offers the server's architectures, each with a description", async () => {
  const offered = manifest.contributes.configuration.properties["irls.arch"];
  const known = /the choices are (.*)/.exec(await check("", "--arch=none"))?.[1];
  assert.equal(offered.enum.join(", "), known);
  assert.equal(offered.enumDescriptions.length, offered.enum.length);
});

/** Returns a snippet's text with every placeholder left as it is. */
function expand(body: string[]): string {
  const defaults = new Map<string, string>();
  return body
    .join("\n")
    .replace(/\$(\d)|\$\{(\d)(?::([^}]*))?\}/g, (_, bare?: string, braced?: string, text?: string) => {
      const stop = bare ?? braced ?? "";
      if (text !== undefined) defaults.set(stop, text);
      return defaults.get(stop) ?? "";
    });
}

const inFunction = (ops: string) => `func.func @f(%x: tensor<?x?xf32>, %init: tensor<?x?xf32>, %zeros: tensor<?xf32>,
    %zero: f32, %n: index, %c0: index, %c1: index, %c128: index) {
${ops}
  return
}`;

for (const [name, { body }] of Object.entries(snippets)) {
  test(`the snippet "${name}" is valid as it comes`, async () => {
    const text = expand(body);
    assert.equal(await check(/^(func|#)/.test(text) ? text : inFunction(text)), "");
  });
}
