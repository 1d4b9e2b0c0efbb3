// Each way to load the package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { build } from "vite";

import { open, sees } from "./browser.js";

const MOST_BYTES = 350_000;
const require = createRequire(import.meta.url);

/** A folder from which "knightmoves" resolves as it does from here. */
function project(context, files) {
  const folder = mkdtempSync(join(import.meta.dirname, "project-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const pageThatImports = (specifier) => `<!doctype html><body><script type="module">
  import { distance, Board } from "${specifier}";
  document.body.textContent = distance("a1", "b2") + " and " + new Board().perft(3);
</script>`;

test("a plain script loads it", async (context) => {
  const folder = project(context, { "index.html": pageThatImports("./knightmoves/browser.js") });
  await sees(await open(context, folder), "body", "4 and 8902");
});

test("a bundler takes it with no settings", async (context) => {
  const root = project(context, { "index.html": pageThatImports("knightmoves") });
  await build({ root, logLevel: "error" });
  await sees(await open(context, join(root, "dist")), "body", "4 and 8902");
});

test("its types say what each call gives", (context) => {
  const folder = project(context, {
    "use.mts": `import { Board, countRoutes, distances, route, tour, type Coordinates, type Move, type Square } from "knightmoves";
      const names: string[] | null = route("a1", [1, 2]);
      const pairs: Coordinates[] | undefined = tour([[0, 0], [1, 2]])?.route;
      const stops: string[] | undefined = tour("a1 b3")?.route;
      const count: bigint = countRoutes("a1", "b3", { block: new Set(["c2"]) });
      const far: Float64Array = distances([0, 0], [1, 2], { coordinates: true });
      const moves: Move[] = new Board().moves({ verbose: true });
      const square: Square = moves[0].to;
      new Board().get(square);
      // @ts-expect-error There may be no route.
      route("a1", "b3").length;`,
  });
  const compiler = require.resolve("typescript/bin/tsc");
  const args = [compiler, "--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "use.mts"];
  assert.equal(execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" }), "");
});

test("a page fetches at most 350 kB, gzipped", () => {
  const gzipped = (name) => gzipSync(readFileSync(new URL(name, import.meta.resolve("knightmoves")))).length;
  assert.ok(gzipped("browser.js") + gzipped("engine_bg.wasm") <= MOST_BYTES);
});
