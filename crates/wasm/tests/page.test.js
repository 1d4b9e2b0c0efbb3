// The example page, as its users work it.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";

import { BROWSERS, launch, open, sees, serve } from "./browser.js";
import { source } from "./support.js";

const EXAMPLE = fileURLToPath(new URL("example", source));
const square = (name) => `[data-square=${name}]`;
const count = (page, selector) => page.$$eval(selector, (found) => found.length);
const value = (page, selector) => page.$eval(selector, (input) => input.value);

async function fill(page, selector, text) {
  await page.$eval(selector, (input) => (input.focus(), input.select()));
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

for (const name of BROWSERS) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser.close());

    async function openExample(context, viewport) {
      const page = await open(context, browser, await serve(context, EXAMPLE), viewport);
      await sees(page, "#answer", "108 shortest routes");
      return page;
    }

    test("clicks give routes, a drag paints blockers, and a tour is numbered", async (context) => {
      const page = await openExample(context);
      await page.click(square("e2"));
      await page.click(square("e4"));
      await sees(page, "#answer", "2 moves: e2 c3 e4. 2 shortest routes");
      await sees(page, square("e2"), "♘");
      assert.equal(await page.$eval(square("h8"), (cell) => cell.ariaLabel), "h8, distance 3");

      await page.click("#paint");
      await page.hover(square("c3"));
      await page.mouse.down();
      await page.hover(square("f3"));
      await page.hover("h1");
      await page.hover(square("a8"));
      await page.mouse.up();
      await sees(page, "#answer", "2 moves: e2 g3 e4. 1 shortest route in");
      assert.equal(await count(page, ".blocked"), 5);
      await page.click("#clear");
      await sees(page, "#answer", "2 moves: e2 c3 e4.");
      assert.equal(await count(page, "#paint:checked"), 0);

      await fill(page, "#size", "20");
      await page.click("#tour");
      await sees(page, "#answer", "A closed tour of 400 moves from e2");
      assert.deepEqual([await count(page, "#line polyline"), await count(page, ".moves")], [400, 399]);
      await fill(page, "#size", "99");
      await sees(page, "#size-note", "from 1 to 26");
    });

    test("a reload, a link and Back show the puzzle of their address", async (context) => {
      const page = await openExample(context);
      await page.select("#piece", "camel");
      await fill(page, "#size", "12x12");
      await page.click(square("b1"));
      await page.click(square("l11"));
      await sees(page, "#answer", " l11. ");
      const answer = await page.$eval("#answer", (element) => element.textContent);
      await page.reload();
      await sees(page, "#answer", answer);
      await page.goto(new URL("style.css", page.url()).href);
      await page.evaluate(() => setTimeout(() => history.back()));
      await sees(page, "#answer", answer);
      assert.deepEqual([await value(page, "#piece"), await value(page, "#size")], ["camel", "12x12"]);
      await page.evaluate(() => history.go(-4));
      await sees(page, "#answer", "108 shortest routes");
      assert.deepEqual([await value(page, "#piece"), await count(page, ".square")], ["knight", 64]);
      await page.evaluate(() => (location.hash = "board=4x4&from=a1&to=z9&piece=<b>&block=b3+q7"));
      await sees(page, "#answer", "2 moves: a1 c2 d4");
    });

    test("the keyboard alone picks squares and paints", async (context) => {
      const page = await openExample(context);
      const press = async (keys) => {
        for (const key of keys.split(" ")) await page.keyboard.press(key.replace("Space", " "));
      };
      await page.focus("#clear");
      await press("Tab Enter ArrowUp ArrowUp ArrowRight Space");
      await sees(page, "#answer", "1 move: a1 b3");
      await page.focus("#paint");
      await press("Space Tab Tab Tab Enter");
      await sees(page, "#answer", "no route from a1 to b3");
    });

    test("it fits a phone", async (context) => {
      const page = await openExample(context, { width: 375, height: 667, hasTouch: true });
      await fill(page, "#size", "24x24");
      await page.tap(square("a2"));
      await page.tap(square("x24"));
      await sees(page, "#answer", "15 moves");
      assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth));
    });

    test("a FEN needs no kings, and a bad one gets no answer", async (context) => {
      const page = await openExample(context);
      await page.evaluate(() => (location.hash = "from=a1&to=h8&block=b3"));
      await fill(page, "#fen", " ");
      await sees(page, "#answer", "54 shortest routes");
      await fill(page, "#fen", "<img src=x>");
      await sees(page, "#answer", "Mend the FEN");
      assert.equal(await count(page, "img, #line polyline"), 0);

      await fill(page, "#fen", "8/8/8/3q4/8/8/8/8");
      await page.click(square("d5"));
      await page.click(square("a8"));
      await sees(page, "#answer", "1 move: d5 a8");
      await sees(page, "#fen-note", "The black queen on d5 moves");
      await fill(page, "#depth", "2");
      await sees(page, "#leaves", "one king a side");
    });

    test("routes still come during a long perft, whose count goes with its FEN", async (context) => {
      const page = await openExample(context);
      await fill(page, "#depth", "10");
      await page.click(square("d4"));
      await sees(page, "#answer", "From d4");
      await sees(page, "#leaves", "Counting");
      await page.click("#stop");
      await sees(page, "#leaves", "Stopped");
      await fill(page, "#depth", "5");
      await sees(page, "#leaves", "4,865,609 leaves");
      await fill(page, "#fen", "k");
      assert.equal(await page.$eval("#leaves", (element) => element.textContent), "");
    });
  });
}
