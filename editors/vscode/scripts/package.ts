// Packages the extension and a server binary as the .vsix of one platform.
import { createVSIX } from "@vscode/vsce";
import { build, type Metafile } from "esbuild";
import * as fs from "node:fs/promises";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { parseArgs } from "node:util";
import manifest from "../package.json" with { type: "json" };

const root = path.dirname(import.meta.dirname);

const { target, server, version, notices, out } = parseArgs({
  options: {
    target: { type: "string", default: `${process.platform}-${process.arch}` },
    server: { type: "string" },
    version: { type: "string", default: manifest.version },
    notices: { type: "string" }, // a file with the licences of what the server links
    out: { type: "string" },
  },
}).values;
if (!server || !out) {
  console.error(
    "usage: package.ts [--target linux-x64] [--version 1.2.3] [--notices FILE] --server BINARY --out FILE.vsix",
  );
  process.exit(2);
}

// Staging leaves the checkout alone, so that several platforms can be packaged at once.
const stage = await fs.mkdtemp(path.join(tmpdir(), "irls-vsix-"));
try {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["src/extension.ts"],
    outfile: path.join(stage, manifest.main),
    bundle: true,
    minify: true,
    metafile: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  const binary = path.join(stage, "server", target.startsWith("win32") ? "irls.exe" : "irls");
  await fs.cp(server, binary, { dereference: true });
  await fs.chmod(binary, 0o755);
  for (const file of ["README.md", "languages", "../../LICENSE"]) {
    await fs.cp(path.join(root, file), path.join(stage, path.basename(file)), { recursive: true });
  }
  const licences = (await licencesOf(metafile)) + (notices ? await fs.readFile(notices, "utf8") : "");
  await fs.writeFile(path.join(stage, "NOTICES.txt"), licences);
  const forDevelopers = { scripts: undefined, devDependencies: undefined, devEngines: undefined, prettier: undefined };
  const shipped = { ...manifest, ...forDevelopers, version, files: await fs.readdir(stage) };
  await fs.writeFile(path.join(stage, "package.json"), JSON.stringify(shipped, undefined, 2));
  await fs.mkdir(path.dirname(out), { recursive: true });
  await createVSIX({
    cwd: stage,
    packagePath: path.resolve(out),
    target,
    dependencies: false,
    allowMissingRepository: true,
  });
} finally {
  await fs.rm(stage, { recursive: true });
}

/** Returns the licence of each npm package in a bundle. */
async function licencesOf(bundle: Metafile): Promise<string> {
  const folders = Object.keys(bundle.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  let text = "";
  for (const folder of new Set(folders.sort())) {
    const file = (await fs.readdir(path.join(root, folder))).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file`);
    text += `== ${path.basename(folder)} ==\n\n${await fs.readFile(path.join(root, folder, file), "utf8")}\n`;
  }
  return text;
}
