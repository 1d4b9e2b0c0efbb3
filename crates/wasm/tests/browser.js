// Chromium, and servers on localhost for it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import sirv from "sirv";

const DIST = fileURLToPath(new URL(".", import.meta.resolve("knightmoves")));

/** Opens a folder's page, with the package under /knightmoves/. The test fails on any error in it. */
export async function open(context, folder, options = {}) {
  const site = sirv(folder, { dev: true });
  const library = sirv(DIST, { dev: true });
  const server = createServer((request, response) => {
    const serve = request.url.startsWith("/knightmoves/") ? library : site;
    request.url = request.url.replace(/^\/knightmoves\//, "/");
    serve(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  const errors = [];
  context.after(async () => {
    await browser.close();
    server.close();
    assert.deepEqual(errors, []);
  });
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return page;
}

/** Waits until an element holds the text. */
export async function sees(page, selector, text) {
  await page.locator(selector).filter({ hasText: text }).waitFor();
}
