// Each way to load the package.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";
import { build } from "vite";

import { launch, open, sees, serve } from "./browser.js";

const MOST_GZIPPED_BYTES = { knightmoves: 450_000, "knightmoves/chess": 150_000 };
const require = createRequire(import.meta.url);

/** A folder from which "knightmoves" resolves as it does from here. */
function project(context, files) {
  const folder = mkdtempSync(join(import.meta.dirname, "project-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const pageThatImports = (specifier) => `<!doctype html><body><script type="module">
  import { distance, Chess } from "${specifier}";
  document.body.textContent = distance("a1", "b2") + " and " + new Chess().perft(3);
</script>`;

async function assertRuns(context, folder) {
  const browser = await launch("chromium");
  const page = await open(context, browser, await serve(context, folder));
  context.after(() => browser.close());
  await sees(page, "body", "4 and 8902");
}

test("a plain script loads it", async (context) => {
  await assertRuns(context, project(context, { "index.html": pageThatImports("./knightmoves/browser.js") }));
});

test("Vite takes it with no settings", async (context) => {
  const root = project(context, { "index.html": pageThatImports("knightmoves") });
  await build({ root, logLevel: "error" });
  await assertRuns(context, join(root, "dist"));
});

test("esbuild takes it in place of chess.js, by an alias", async (context) => {
  const root = project(context, {
    "index.html": '<!doctype html><body><script src="out.js"></script>',
    "in.js": 'import { Chess } from "chess.js"; document.body.textContent = "4 and " + new Chess().perft(3);',
  });
  const alias = { "chess.js": "knightmoves/chess" };
  buildSync({ absWorkingDir: root, entryPoints: ["in.js"], bundle: true, outfile: "out.js", alias });
  assert.match(readFileSync(join(root, "out.js"), "utf8"), /WebAssembly/);
  await assertRuns(context, root);
});

test("both entries can be required, and the small one has the names of chess.js", () => {
  assert.equal(require("knightmoves").distance("a1", "b2"), 4);
  assert.deepEqual(Object.keys(require("knightmoves/chess")).sort(), Object.keys(require("chess.js")).sort());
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
    "use.cts": `import { Chess, SQUARES, type Piece } from "knightmoves/chess";
      const piece: Piece | undefined = new Chess().get(SQUARES.reverse()[0]);`,
  });
  const compiler = require.resolve("typescript/bin/tsc");
  const args = [
    compiler,
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "use.mts",
    "use.cts",
  ];
  assert.equal(execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" }), "");
});

test("a page fetches little", () => {
  for (const [entry, mostBytes] of Object.entries(MOST_GZIPPED_BYTES)) {
    assert.ok(gzipSync(readFileSync(new URL(import.meta.resolve(entry)))).length <= mostBytes, entry);
  }
});
