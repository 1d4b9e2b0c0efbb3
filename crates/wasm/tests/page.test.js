// The example page, as its users work it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { open, sees } from "./browser.js";
import { source } from "./support.js";

const EXAMPLE = fileURLToPath(new URL("example", source));
const square = (name) => `[data-square=${name}]`;
const landings = async (page) => (await page.getAttribute("#line", "points")).split(" ").length;

async function openExample(context, options) {
  const page = await open(context, EXAMPLE, options);
  await sees(page, "#answer", "108 shortest routes");
  return page;
}

test("clicks give routes, a drag paints blockers, and a tour is drawn", async (context) => {
  const page = await openExample(context);
  await page.click(square("e2"));
  await page.click(square("e4"));
  await sees(page, "#answer", "2 moves: e2 c3 e4. 2 shortest routes");
  assert.equal(await page.getAttribute(square("h8"), "aria-label"), "h8, distance 3");

  await page.check("#paint");
  await page.hover(square("c3"));
  await page.mouse.down();
  await page.hover(square("f3"));
  await page.mouse.up();
  await sees(page, "#answer", "2 moves: e2 g3 e4. 1 shortest route in");
  assert.equal(await page.locator(".blocked").count(), 4);
  await page.uncheck("#paint");
  await page.click(square("d3"));
  await sees(page, "#answer", "Start on a free square");

  await page.selectOption("#piece", "rook");
  await sees(page, "#answer", "3 moves: e2");
  await page.selectOption("#piece", "knight");
  await page.selectOption("#size", "24x24");
  await page.click("#tour");
  await sees(page, "#answer", "A closed tour of 576 moves");
  assert.equal(await landings(page), 577);
});

test("the keyboard alone picks squares and paints", async (context) => {
  const page = await openExample(context);
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await press("Tab Tab Tab Tab Tab Tab Enter ArrowUp ArrowUp ArrowRight Space");
  await sees(page, "#answer", "1 move: a1 b3");
  await press("Shift+Tab Shift+Tab Shift+Tab Space Tab Tab Tab Enter");
  await sees(page, "#answer", "no route from a1 to b3");
});

test("it fits a phone, and takes taps", async (context) => {
  const page = await openExample(context, {
    viewport: { width: 320, height: 640 },
    hasTouch: true,
    isMobile: true,
  });
  await page.selectOption("#size", "24x24");
  await page.tap(square("a1"));
  await page.tap(square("x24"));
  await sees(page, "#answer", "16 moves");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("a FEN sets up pieces, and a bad one stays text", async (context) => {
  const page = await openExample(context);
  await page.fill("#fen", "<img src=x onerror=alert(1)>");
  await sees(page, "#fen-note", 'Invalid FEN "<img src=x');
  assert.equal(await page.locator("img").count(), 0);

  await page.fill("#fen", "4k3/8/8/8/p7/8/8/R3K3 w - - 0 1");
  await sees(page, square("a1"), "♖");
  await page.click(square("a1"));
  await page.click(square("a8"));
  await sees(page, "#answer", "3 moves: a1");
});

test("routes still come during a long perft, which can be stopped", async (context) => {
  const page = await openExample(context);
  await page.fill("#depth", "10");
  await page.press("#depth", "Enter");
  await page.click(square("d4"));
  await sees(page, "#answer", "From d4");
  await sees(page, "#leaves", "Counting");
  await page.click("#stop");
  await sees(page, "#leaves", "Stopped");
  await page.fill("#depth", "5");
  await page.press("#depth", "Enter");
  await sees(page, "#leaves", "4,865,609 leaves");
});
