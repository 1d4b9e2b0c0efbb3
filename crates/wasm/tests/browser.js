// Chromium and Firefox, and servers on localhost for them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import puppeteer from "puppeteer-core";
import sirv from "sirv";

const DIST = fileURLToPath(new URL(".", import.meta.resolve("knightmoves")));
const LAUNCHES = {
  chromium: { browser: "chrome", args: ["--no-sandbox", "--disable-quic"] },
  "firefox-esr": { browser: "firefox" },
};

export const BROWSERS = Object.keys(LAUNCHES);

export function launch(name) {
  const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
  return puppeteer.launch({ executablePath, ...LAUNCHES[name] });
}

/** Serves a folder, with the package under /knightmoves/, and gives its address. */
export async function serve(context, folder) {
  const site = sirv(folder, { dev: true });
  const library = sirv(DIST, { dev: true });
  const server = createServer((request, response) => {
    const handle = request.url.startsWith("/knightmoves/") ? library : site;
    request.url = request.url.replace(/^\/knightmoves\//, "/");
    handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** The test fails on any error in the page. */
export async function open(context, browser, address, viewport = { width: 1000, height: 800 }) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.setViewport(viewport);
  await page.goto(address);
  return page;
}

/** Waits until an element holds the text. */
export async function sees(page, selector, text) {
  const holds = (selector, text) => document.querySelector(selector)?.textContent.includes(text);
  await page.waitForFunction(holds, { polling: 20 }, selector, text).catch(async () => {
    assert.fail(
      `${selector} lacks "${text}": ${await page.$eval(selector, (element) => element.textContent)}`,
    );
  });
}
