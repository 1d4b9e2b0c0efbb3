// Runs the examples of the manual and of the reference. A comment after a statement gives its value.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import * as knightmoves from "knightmoves";

import { source } from "./support.js";

const read = (path) => readFileSync(new URL(path, source), "utf8");
const matches = (pattern) => (path) => Array.from(read(path).matchAll(pattern), ([, code]) => code);

function run(example) {
  const code = example
    .replace(/^( \* |import .*)/gm, "")
    .replace(/^(\S.*); \/\/ (.*)$/gm, "assert.deepEqual($1, $2);");
  assert.match(code, /assert/);
  new Function("assert", ...Object.keys(knightmoves), code)(assert, ...Object.values(knightmoves));
}

test("the manual's examples hold", () => {
  const examples = ["README.md", "../../README.md", "../../docs/javascript.md"].map(
    matches(/^```js\n(.*?)^```/gms),
  );
  assert.ok(examples.every((ofPage) => ofPage.length > 0));
  examples.flat().forEach(run);
});

test("each function and class has an example that holds", () => {
  const paths = readdirSync(new URL("js", source)).filter((name) => name.endsWith(".ts"));
  const examples = paths.map((name) => `js/${name}`).flatMap(matches(/@example\n(.*?) \*\//gs));
  assert.equal(
    examples.length,
    Object.values(knightmoves).filter((item) => typeof item === "function").length,
  );
  examples.forEach(run);
});
