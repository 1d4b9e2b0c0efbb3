// The page that `next build` made answers on the server, and then in the browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import next from "next";

import { launch, open, sees } from "../browser.js";

test("Next.js runs it on both sides", async (context) => {
  const app = next({ dev: false });
  await app.prepare();
  const server = createServer(app.getRequestHandler());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}/`;
  const browser = await launch("chromium");
  const page = await open(context, browser, address);
  context.after(() => Promise.all([browser.close(), app.close(), server.close().closeAllConnections()]));
  assert.match(await (await fetch(address)).text(), /4 moves.*e2e4/s);
  await sees(page, "#client", "g1f3");
});
